/* Conversions in and around the macros of a system header. */
#include "names.h"
#include "system.h"

double cases(void) {
    d = S_MUL(f,d);
    S_SET(d,f);
    S_SET(f,d);
    S_SET(i,f);
    S_SET(f,i);
    S_SET(i,2.5);
    S_CALL(f);
    S_CALLI(f);
    S_NAME(f);
    d = S_COND(i,f,f);
    d = S_COND(i,f,d);
    S_COND(i,f,d);
    i = S_COND(f,1,2);
    S_ID(d = f);
    S_ID(takes_d(f));
    takes_d(S_ID(f));
    takes_d(S_PAR(f));
    takes_d(S_F);
    takes_d(S_PIF);
    takes_f(S_PI);
    i = S_NOT(f);
    i = S_AND(f,g);
    i = S_PAR(f) && S_F;
    i = !S_F;
    S_IF(f);
    S_IF(S_F);
    if (S_F);
    if (S_PAR(f));
    if (S_MUL(f,f));
    i = S_F ? 1 : 2;
    if (i) S_RET(f);
    if (i) return S_F;
    if (i) return S_PIF;
    {S_DECL(n,f);}
    {S_DECL2(f);}
    {double n = S_F;}
    {double n = S_PIF;}
    {double n[] = {S_F, f, S_PIF};}
    {double n[] = S_LIST(f);}
    {double n[][1] = {S_LIST(f)};}
    (double[]){S_F};
    (double[])S_LIST(f);
    S_ADDTO(f,d);
    S_ADDTO(d,f);
    S_ADDTO(i,f);
    S_ADDTO(f,i);
    f = S_BIG;
    i = S_EQ(f);
    S_CAT(takes,_d)(f);
    S_CATC(takes,f);
    S_CAST(d = f);
    S_CAST(i ? f : d);
    d = S_PIF * d;
    if (i) return S_NOT(i) ? f : d;
    if (i) return S_COND(i,f,d);
    if (i) S_RET(i ? f : d);
    {double n = S_COND(i,f,d);}
    {double n[] = {S_COND(i,f,d)};}
    {S_DECL2(i ? f : d);}
    f = S_THEN(i++,d);
    S_SET(f,(i++, d));
}
