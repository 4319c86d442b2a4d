/* The host's runtime functions. None takes a floating-point value, so they accept any arguments. */
#pragma once
#pragma GCC system_header

enum __RUNTIME(Error) {
    __RUNTIME(Success), __RUNTIME(ErrorInvalidValue), __RUNTIME(ErrorMemoryAllocation),
    __RUNTIME(ErrorOutOfMemory), __RUNTIME(ErrorNoDevice), __RUNTIME(ErrorNotReady), __RUNTIME(ErrorUnknown),
    __RUNTIME(ErrorInvalidDevice), __RUNTIME(ErrorInvalidConfiguration), __RUNTIME(ErrorLaunchFailure),
    __RUNTIME(ErrorNotSupported), __RUNTIME(ErrorInsufficientDriver), __RUNTIME(ErrorCudartUnloading),
    __RUNTIME(ErrorPeerAccessAlreadyEnabled)
};
typedef __RUNTIME(Error) __RUNTIME(Error_t);
enum __RUNTIME(MemcpyKind) {
    __RUNTIME(MemcpyHostToHost), __RUNTIME(MemcpyHostToDevice), __RUNTIME(MemcpyDeviceToHost),
    __RUNTIME(MemcpyDeviceToDevice), __RUNTIME(MemcpyDefault)
};
enum __RUNTIME(TextureReadMode) {
    __RUNTIME(ReadModeElementType), __RUNTIME(ReadModeNormalizedFloat)
};
enum {
    __RUNTIME(StreamDefault), __RUNTIME(StreamNonBlocking), __RUNTIME(StreamCaptureModeGlobal),
    __RUNTIME(EventDefault), __RUNTIME(EventBlockingSync), __RUNTIME(EventDisableTiming),
    __RUNTIME(HostAllocDefault), __RUNTIME(HostAllocMapped), __RUNTIME(HostAllocPortable),
    __RUNTIME(HostAllocWriteCombined), __RUNTIME(HostMallocDefault), __RUNTIME(HostMallocMapped),
    __RUNTIME(HostMallocPortable), __RUNTIME(HostRegisterDefault), __RUNTIME(HostRegisterMapped),
    __RUNTIME(HostRegisterPortable), __RUNTIME(MemAttachGlobal), __RUNTIME(MemAttachHost),
    __RUNTIME(MemAdviseSetReadMostly), __RUNTIME(MemAdviseSetPreferredLocation),
    __RUNTIME(MemAdviseSetAccessedBy), __RUNTIME(CpuDeviceId), __RUNTIME(LimitStackSize),
    __RUNTIME(LimitMallocHeapSize), __RUNTIME(LimitPrintfFifoSize), __RUNTIME(DeviceMapHost),
    __RUNTIME(DeviceScheduleBlockingSync), __RUNTIME(ComputeModeDefault), __RUNTIME(ComputeModeProhibited),
    __RUNTIME(FuncCachePreferNone), __RUNTIME(FuncCachePreferShared), __RUNTIME(FuncCachePreferL1),
    __RUNTIME(FuncCachePreferEqual), __RUNTIME(FuncAttributeMaxDynamicSharedMemorySize),
    __RUNTIME(FuncAttributePreferredSharedMemoryCarveout), __RUNTIME(DevAttrMaxThreadsPerBlock),
    __RUNTIME(DevAttrMaxSharedMemoryPerBlock), __RUNTIME(DevAttrMaxSharedMemoryPerBlockOptin),
    __RUNTIME(DevAttrMultiProcessorCount), __RUNTIME(DevAttrWarpSize), __RUNTIME(DevAttrClockRate),
    __RUNTIME(DevAttrComputeMode), __RUNTIME(DevAttrComputeCapabilityMajor),
    __RUNTIME(DevAttrComputeCapabilityMinor), __RUNTIME(ChannelFormatKindSigned),
    __RUNTIME(ChannelFormatKindUnsigned), __RUNTIME(ChannelFormatKindFloat), __RUNTIME(AddressModeWrap),
    __RUNTIME(AddressModeClamp), __RUNTIME(AddressModeMirror), __RUNTIME(AddressModeBorder),
    __RUNTIME(FilterModePoint), __RUNTIME(FilterModeLinear), __RUNTIME(ResourceTypeArray),
    __RUNTIME(ResourceTypeLinear), __RUNTIME(ResourceTypePitch2D), __RUNTIME(ArrayDefault),
    __RUNTIME(ArrayLayered), __RUNTIME(ArraySurfaceLoadStore), __RUNTIME(BoundaryModeZero),
    __RUNTIME(BoundaryModeClamp), __RUNTIME(BoundaryModeTrap)
};
enum { __RUNTIME(TextureType1D) = 1, __RUNTIME(TextureType2D), __RUNTIME(TextureType3D) };

#define __HANDLE(name) typedef struct __RUNTIME(name) *__RUNTIME(name##_t);
__HANDLE(Stream) __HANDLE(Event) __HANDLE(Array) __HANDLE(Graph) __HANDLE(GraphExec) __HANDLE(GraphNode)
extern const __RUNTIME(Stream_t) __RUNTIME(StreamLegacy), __RUNTIME(StreamPerThread);
typedef unsigned long long __RUNTIME(TextureObject_t), __RUNTIME(SurfaceObject_t);
#ifdef __HIP__
struct hipDeviceProp_t {
#else
struct cudaDeviceProp {
#endif
    char name[256], gcnArchName[256];
    size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        totalConstMem, memPitch, textureAlignment;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor, clockRate,
        memoryClockRate, memoryBusWidth, l2CacheSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor,
        maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3], computeMode, deviceOverlap,
        asyncEngineCount, concurrentKernels, cooperativeLaunch, canMapHostMemory, managedMemory,
        unifiedAddressing, integrated, ECCEnabled, kernelExecTimeoutEnabled, pciBusID, pciDeviceID,
        pciDomainID;
};
struct __RUNTIME(FuncAttributes) {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
};
struct __RUNTIME(ChannelFormatDesc) { int x, y, z, w, f; };
struct __RUNTIME(TextureDesc) { int addressMode[3], filterMode, readMode, normalizedCoords; };
struct __RUNTIME(ResourceDesc) {
    int resType;
    union {
        struct { __RUNTIME(Array_t) array; } array;
        struct {
            void *devPtr;
            __RUNTIME(ChannelFormatDesc) desc;
            size_t sizeInBytes, width, height, pitchInBytes;
        } linear, pitch2D;
    } res;
};
template <class T> __RUNTIME(ChannelFormatDesc) __RUNTIME(CreateChannelDesc)();
__RUNTIME(ChannelFormatDesc) __RUNTIME(CreateChannelDesc)(int, int, int, int, int);

#define __HOST(name) template <class... Arguments> __RUNTIME(Error_t) __RUNTIME(name)(Arguments...) { return {}; }
__HOST(Malloc) __HOST(MallocHost) __HOST(MallocManaged) __HOST(MallocPitch) __HOST(MallocAsync)
__HOST(MallocArray) __HOST(HostAlloc) __HOST(HostMalloc) __HOST(HostFree) __HOST(HostRegister)
__HOST(HostUnregister) __HOST(HostGetDevicePointer) __HOST(Free) __HOST(FreeHost) __HOST(FreeAsync)
__HOST(FreeArray) __HOST(Memcpy) __HOST(MemcpyAsync) __HOST(MemcpyPeer) __HOST(MemcpyPeerAsync)
__HOST(Memcpy2D) __HOST(Memcpy2DAsync) __HOST(MemcpyToArray) __HOST(Memcpy2DToArray) __HOST(Memcpy2DFromArray)
__HOST(MemcpyHtoD) __HOST(MemcpyDtoH) __HOST(Memset) __HOST(MemsetAsync) __HOST(Memset2D) __HOST(MemGetInfo)
__HOST(MemAdvise) __HOST(MemPrefetchAsync) __HOST(GetLastError) __HOST(PeekAtLastError) __HOST(GetDevice)
__HOST(SetDevice) __HOST(SetDeviceFlags) __HOST(GetDeviceCount) __HOST(GetDeviceProperties)
__HOST(DriverGetVersion) __HOST(RuntimeGetVersion) __HOST(DeviceSynchronize) __HOST(DeviceReset)
__HOST(DeviceSetLimit) __HOST(DeviceGetLimit) __HOST(DeviceGetAttribute) __HOST(DeviceSetCacheConfig)
__HOST(DeviceCanAccessPeer) __HOST(DeviceEnablePeerAccess) __HOST(DeviceGetStreamPriorityRange)
__HOST(ThreadSynchronize) __HOST(ThreadExit) __HOST(ProfilerStart) __HOST(ProfilerStop) __HOST(StreamCreate)
__HOST(StreamCreateWithFlags) __HOST(StreamCreateWithPriority) __HOST(StreamDestroy) __HOST(StreamSynchronize)
__HOST(StreamQuery) __HOST(StreamWaitEvent) __HOST(StreamBeginCapture) __HOST(StreamEndCapture)
__HOST(GraphInstantiate) __HOST(GraphLaunch) __HOST(GraphDestroy) __HOST(GraphExecDestroy) __HOST(EventCreate)
__HOST(EventCreateWithFlags) __HOST(EventDestroy) __HOST(EventRecord) __HOST(EventQuery)
__HOST(EventSynchronize) __HOST(EventElapsedTime) __HOST(CreateTextureObject) __HOST(DestroyTextureObject)
__HOST(CreateSurfaceObject) __HOST(DestroySurfaceObject) __HOST(FuncSetAttribute) __HOST(FuncGetAttributes)
__HOST(FuncSetCacheConfig) __HOST(LaunchKernel) __HOST(LaunchCooperativeKernel) __HOST(LaunchHostFunc)
__HOST(OccupancyMaxActiveBlocksPerMultiprocessor) __HOST(OccupancyMaxPotentialBlockSize)
/* These name a device variable, which the host must not read. */
#define __SYMBOLIC(name) \
    template <class... Arguments> __RUNTIME(Error_t) __RUNTIME(name)(Arguments &&...) { return {}; }
__SYMBOLIC(MemcpyToSymbol) __SYMBOLIC(MemcpyToSymbolAsync) __SYMBOLIC(MemcpyFromSymbol)
__SYMBOLIC(MemcpyFromSymbolAsync) __SYMBOLIC(GetSymbolAddress) __SYMBOLIC(BindTexture)
__SYMBOLIC(BindTexture2D) __SYMBOLIC(BindTextureToArray) __SYMBOLIC(UnbindTexture)
const char *__RUNTIME(GetErrorString)(__RUNTIME(Error_t)), *__RUNTIME(GetErrorName)(__RUNTIME(Error_t));

/* A kernel launch calls one of these, depending on the language and the toolkit's version. */
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void * = 0),
    __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0),
    hipConfigureCall(dim3, dim3, size_t = 0, void * = 0),
    __hipPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
