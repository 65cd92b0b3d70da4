AC_INIT([shape], [1])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AC_PROG_CXX
LT_INIT([disable-static])
AC_CHECK_FUNCS([memcpy no_such])
AC_CHECK_SIZEOF([long])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
