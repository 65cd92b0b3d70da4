/* Faults cross the border to a library that is loaded by name, in both directions. */
#include <fxsan.h>
#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#define dlopen(name, flags) LoadLibraryA(name)
#define dlsym GetProcAddress
#define dlclose FreeLibrary
#else
#include <dlfcn.h>
#endif

static volatile int zero;

static void divide(void)
{
    zero = 1 / zero;
}

static void handle(const fxsan_fault *fault)
{
    printf("handled: %s\n", fault->message);
}

int main(int argc, char **argv)
{
    void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    int (*plugin_divide)(int, int) = (int (*)(int, int))dlsym(library, "plugin_divide");
    int (*plugin_catches)(void (*)(void)) = (int (*)(void (*)(void)))dlsym(library, "plugin_catches");
    FX_TRY {
        printf("plugin caught: %d\n", plugin_catches(divide));
        plugin_divide(2, 0);
    } FX_CATCH(fault) {
        printf("host caught: %s\n", fault->message);
    }
    fxsan_set_handler(handle);
    if (argc > 2)
        plugin_divide(3, 0);
    dlclose(library);
    puts("unloaded");
    return 0;
}
