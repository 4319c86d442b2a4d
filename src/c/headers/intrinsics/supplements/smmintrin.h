#define _MM_EXTRACT_FLOAT(result, vector, lane) ((void)((result) = ((__m128)(vector))[lane]))
