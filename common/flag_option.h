/* A command-line option without a value, as a GOptionEntry. */
#pragma once

#include <glib.h>

/* GLib stores a gboolean, so a `target` that points to the smaller bool does not compile. */
#define FX_FLAG_OPTION(name, letter, target, help)                                                 \
    {name, letter, 0, G_OPTION_ARG_NONE, _Generic(target, gboolean *: (target)), help, nullptr}
