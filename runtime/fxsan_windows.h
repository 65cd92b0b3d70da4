/* Part of fxsan.c: Windows. */
#define WIN32_LEAN_AND_MEAN
#define PSAPI_VERSION 2 /* in kernel32 */
#include <windows.h>

#include <psapi.h>

/* A module announces itself with a section whose name has all of its eight bytes. */
#define MODULE_SECTION "." MODULE_TAG
#define MODULE_PLACEMENT __attribute__((section(MODULE_SECTION), used))
#define EXPORT
#define compare_and_swap __sync_bool_compare_and_swap

/* MinGW's linker would export these from a DLL that marks no exports of its own. */
__asm__(".section .drectve\n"
        ".ascii \" -exclude-symbols:__fxsan_module,__fxsan_fail,__fxsan_stop,__fxsan_enter,"
        "__fxsan_leave,__fxsan_rethrow,__fxsan_set_handler\"\n"
        ".text");

/* MinGW gcc's own thread-local variables would make the program depend on libgcc's DLL. */
static volatile DWORD top_slot = TLS_OUT_OF_INDEXES;
static int must_fail;

static struct __fxsan_frame *top_frame(void)
{
    DWORD saved_error = GetLastError();
    struct __fxsan_frame *frame = top_slot == TLS_OUT_OF_INDEXES ? NULL : TlsGetValue(top_slot);
    SetLastError(saved_error);
    return frame;
}

static void set_top_frame(struct __fxsan_frame *frame)
{
    if (top_slot == TLS_OUT_OF_INDEXES) {
        DWORD slot = TlsAlloc();
        if (!compare_and_swap(&top_slot, TLS_OUT_OF_INDEXES, slot))
            TlsFree(slot);
    }
    TlsSetValue(top_slot, frame);
}

static void consider_image(struct search *search, const char *base)
{
    const IMAGE_NT_HEADERS *headers =
        (const void *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    for (int i = 0; i < headers->FileHeader.NumberOfSections; i++)
        if (memcmp(sections[i].Name, MODULE_SECTION, IMAGE_SIZEOF_SHORT_NAME) == 0)
            consider_module(search, (const void *)(base + sections[i].VirtualAddress));
}

static void consider_other_modules(struct search *search)
{
    HMODULE images[1024];
    DWORD size;
    if (!EnumProcessModules(GetCurrentProcess(), images, sizeof images, &size))
        return;
    for (size_t i = 0; i < min(size, sizeof images) / sizeof *images; i++)
        consider_image(search, (const char *)images[i]);
}

static const char *options_text(void)
{
    return getenv("FXSAN_OPTIONS");
}

static HMODULE image_at(const void *address, DWORD flags)
{
    HMODULE image = NULL;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags, address, &image);
    return image;
}

static void print_backtrace(void)
{
    void *addresses[62];
    int count = CaptureStackBackTrace(0, sizeof addresses / sizeof *addresses, addresses, NULL);
    for (int i = 0; i < count; i++) {
        char path[MAX_PATH];
        HMODULE image = image_at(addresses[i], GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);
        if (image && GetModuleFileNameA(image, path, sizeof path))
            fprintf(stderr, "%s(+0x%lx)\n", path,
                    (unsigned long)((char *)addresses[i] - (char *)image));
    }
    fflush(stderr);
}

/* A DLL is pinned, so that its destructor runs at exit and not when it is freed. */
static void fail_at_exit(void)
{
    image_at(&must_fail, GET_MODULE_HANDLE_EX_FLAG_PIN);
    must_fail = 1;
}

/* The lowest priority runs last. */
__attribute__((destructor(101))) static void change_status(void)
{
    if (must_fail) {
        fflush(NULL);
        TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    }
}
