/* The life of a program or DLL on Windows: loading, changing context and unloading. */
#include <stdlib.h>
#undef PSAPI_VERSION
#define PSAPI_VERSION 2 /* the functions of kernel32, which every link has */
#include <psapi.h>

static int is_main_program(void)
{
    return GetModuleHandleW(NULL) == (HMODULE)&__ImageBase;
}

static const struct peer *peer_in_image(const char *image)
{
    const IMAGE_NT_HEADERS *headers =
        (const void *)(image + ((const IMAGE_DOS_HEADER *)image)->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    for (int i = 0; i < headers->FileHeader.NumberOfSections; i++)
        if (text_equal((const char *)sections[i].Name, PEER_SECTION))
            return (const void *)(image + sections[i].VirtualAddress);
    return NULL;
}

static void visit_peers(enum visit visit)
{
    DWORD last_error = GetLastError(), size = 0;
    HMODULE modules[2048];
    EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
    for (size_t i = 0; i < size / sizeof *modules && i < ARRAYSIZE(modules); i++) {
        HMODULE held = NULL;
        if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)modules[i], &held))
            continue;
        visit_peer(peer_in_image((const char *)held), visit);
        FreeLibrary(held);
    }
    SetLastError(last_error);
}

static int is_process_ending(void)
{
    BOOLEAN(WINAPI * is_ending)(void) = (BOOLEAN(WINAPI *)(void))(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"ntdll.dll"), "RtlDllShutdownInProgress");
    return !is_ending || is_ending();
}

/* At exit the slabs stay, as other modules may still call this one. */
static void unload_module(void)
{
    leave_peers();
    stop_module();
    if (is_main_program() || is_process_ending())
        return;
    for (size_t i = 0; i < views.count; i++) {
        UnmapViewOfFile(views.all[i].start);
        CloseHandle(views.all[i].file);
    }
#ifdef __x86_64__
    if (tls_index != TLS_OUT_OF_INDEXES)
        TlsFree(tls_index);
#endif
}

static FIRST_AND_LAST(constructor) void load_module(void)
{
    DWORD last_error = GetLastError();
    if (start_module())
        prepare_thread_lookup();
    join_peers(is_main_program());
    /* A destructor would run before the handlers that other constructors register. */
    atexit(unload_module);
    SetLastError(last_error);
}
