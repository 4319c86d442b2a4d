#pragma GCC system_header
extern long float unreadable;
extern float sound;
