lib_LTLIBRARIES = libshape.la
libshape_la_SOURCES = src/shape.c
bin_PROGRAMS = app
app_SOURCES = src/main.cpp
app_LDADD = libshape.la
