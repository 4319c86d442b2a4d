#ifndef __FLOATTY_UNWIND_H
#define __FLOATTY_UNWIND_H
typedef __UINTPTR_TYPE__ _Unwind_Word;
typedef __UINTPTR_TYPE__ _Unwind_Ptr;
typedef __UINTPTR_TYPE__ _Unwind_Internal_Ptr;
typedef __INTPTR_TYPE__ _Unwind_Sword;
typedef __UINT64_TYPE__ _Unwind_Exception_Class;
typedef int _Unwind_Action;
enum { _UA_SEARCH_PHASE = 1, _UA_CLEANUP_PHASE = 2, _UA_HANDLER_FRAME = 4, _UA_FORCE_UNWIND = 8, _UA_END_OF_STACK = 16 };
typedef enum {
    _URC_NO_REASON, _URC_FOREIGN_EXCEPTION_CAUGHT, _URC_FATAL_PHASE2_ERROR, _URC_FATAL_PHASE1_ERROR,
    _URC_NORMAL_STOP, _URC_END_OF_STACK, _URC_HANDLER_FOUND, _URC_INSTALL_CONTEXT,
    _URC_CONTINUE_UNWIND, _URC_FAILURE, _URC_OK = 0
} _Unwind_Reason_Code;

struct _Unwind_Context;
typedef struct _Unwind_Exception _Unwind_Exception;
typedef void (*_Unwind_Exception_Cleanup_Fn)(_Unwind_Reason_Code, _Unwind_Exception *);
struct _Unwind_Exception {
    _Unwind_Exception_Class exception_class;
    _Unwind_Exception_Cleanup_Fn exception_cleanup;
    _Unwind_Word private_1, private_2;
} __attribute__((__aligned__));
typedef _Unwind_Reason_Code (*_Unwind_Trace_Fn)(struct _Unwind_Context *, void *);
typedef _Unwind_Reason_Code (*_Unwind_Stop_Fn)(
    int, _Unwind_Action, _Unwind_Exception_Class, _Unwind_Exception *, struct _Unwind_Context *, void *);

_Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception *),
    _Unwind_Resume_or_Rethrow(_Unwind_Exception *);
_Unwind_Reason_Code _Unwind_ForcedUnwind(_Unwind_Exception *, _Unwind_Stop_Fn, void *);
_Unwind_Reason_Code _Unwind_Backtrace(_Unwind_Trace_Fn, void *);
void _Unwind_Resume(_Unwind_Exception *), _Unwind_DeleteException(_Unwind_Exception *);
_Unwind_Word _Unwind_GetIP(struct _Unwind_Context *), _Unwind_GetCFA(struct _Unwind_Context *),
    _Unwind_GetRegionStart(struct _Unwind_Context *),
    _Unwind_GetDataRelBase(struct _Unwind_Context *),
    _Unwind_GetTextRelBase(struct _Unwind_Context *);
_Unwind_Word _Unwind_GetIPInfo(struct _Unwind_Context *, int *);
_Unwind_Word _Unwind_GetGR(struct _Unwind_Context *, int);
void _Unwind_SetGR(struct _Unwind_Context *, int, _Unwind_Word);
void _Unwind_SetIP(struct _Unwind_Context *, _Unwind_Word);
void *_Unwind_GetLanguageSpecificData(struct _Unwind_Context *);
void *_Unwind_FindEnclosingFunction(void *);
#endif
