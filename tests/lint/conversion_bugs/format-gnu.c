char *gettext(const char *), *dgettext(const char *, const char *);
int printf(const char *, ...), printf_unlocked(const char *, ...);
long strfmon(char *, unsigned long, const char *, ...);
void translated(double d) { printf(gettext("%d"), d); } // reported
void domain(double d) { printf(dgettext("%d", "%f"), d); }
void unlocked(double d) { printf_unlocked("%d", d); } // reported
void money(char *s, float f, long double l) { strfmon(s, 9, "%=*^#5.2n %% %(-11Li", f, l); }
void integer(char *s, int i) { strfmon(s, 9, "%n", i); } // reported
void extended(char *s, long double l) { strfmon(s, 9, "%i", l); } // reported
void unknown(char *s, double d) { strfmon(s, 9, "%f", d); } // reported
void signs(char *s, double d) { strfmon(s, 9, "%+(n", d); } // reported
void missing(char *s, double d) { strfmon(s, 9, "%n %n", d); } // reported
