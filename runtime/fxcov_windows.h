/* Files, locks, mappings and threads on Windows. fxcov_linux.h gives the contracts. Text is UTF-8
 * until it reaches the system. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define PATH_CAPACITY 4096
#define VIEW_ALIGNMENT 65536
#define VIEW_LIMIT 16384

extern IMAGE_DOS_HEADER __ImageBase;

typedef HANDLE os_file;

static int error_unless(int has_succeeded)
{
    return has_succeeded ? 0 : GetLastError() ? (int)GetLastError() : ERROR_IO_DEVICE;
}

static const char *os_error_text(int error)
{
    static const struct {
        int error;
        const char *text;
    } texts[] = {
        {ERROR_ACCESS_DENIED, "permission denied"},
        {ERROR_WRITE_PROTECT, "read-only file system"},
        {ERROR_DISK_FULL, "no space left on device"},
        {ERROR_HANDLE_DISK_FULL, "no space left on device"},
        {ERROR_PATH_NOT_FOUND, "no such folder"},
        {ERROR_SHARING_VIOLATION, "another program has it open"},
        {ERROR_FILENAME_EXCED_RANGE, "name too long"},
        {ERROR_INVALID_NAME, "invalid name"},
    };
    for (size_t i = 0; i < ARRAYSIZE(texts); i++)
        if (texts[i].error == error)
            return texts[i].text;
    return "input/output error";
}

static size_t os_page_size(void)
{
    return 4096;
}

/* Nothing interrupts a thread here, but this is also the stretch in which the system is called. */
typedef DWORD os_interruptions;

static void os_hold_interruptions(os_interruptions *last_error)
{
    *last_error = GetLastError();
}

static void os_allow_interruptions(const os_interruptions *last_error)
{
    SetLastError(*last_error);
}

static int narrow(char *text, const WCHAR *wide)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_CAPACITY, NULL, NULL) != 0;
}

static void widen(WCHAR *wide, const char *text)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, PATH_CAPACITY))
        wide[0] = 0;
}

/* An absolute path, in the form that lifts the limit of MAX_PATH if it comes near that. */
typedef struct {
    WCHAR text[PATH_CAPACITY + 32];
} wide_path;

static const WCHAR *widen_path(wide_path *wide, const char *path)
{
    const char *prefix = "";
    if (text_length(path) > MAX_PATH - 32 && !text_after(path, "\\\\?\\")) {
        const char *share = text_after(path, "\\\\");
        prefix = share ? "\\\\?\\UNC\\" : "\\\\?\\";
        path = share ? share : path;
    }
    widen(wide->text, prefix);
    widen(wide->text + text_length(prefix), path);
    for (WCHAR *unit = wide->text; *unit; unit++)
        if (*unit == L'/')
            *unit = L'\\';
    return wide->text;
}

static OVERLAPPED place_at(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static int os_read(os_file file, size_t offset, void *bytes, size_t size)
{
    OVERLAPPED place = place_at(offset);
    DWORD count = 0;
    return error_unless(ReadFile(file, bytes, (DWORD)size, &count, &place) && count == size);
}

static int os_write(os_file file, size_t offset, const void *bytes, size_t size)
{
    OVERLAPPED place = place_at(offset);
    DWORD count = 0;
    return error_unless(WriteFile(file, bytes, (DWORD)size, &count, &place) && count == size);
}

static int os_size(os_file file, size_t *size)
{
    LARGE_INTEGER end = {.QuadPart = 0};
    int error = error_unless(GetFileSizeEx(file, &end));
    *size = (size_t)end.QuadPart;
    return error;
}

static void os_print(const char *line)
{
    DWORD count;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), line, (DWORD)text_length(line), &count, NULL);
}

static void os_close(os_file file)
{
    CloseHandle(file);
}

static int os_open(const char *path, os_file *file)
{
    wide_path wide;
    *file = CreateFileW(widen_path(&wide, path), GENERIC_READ | GENERIC_WRITE,
                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_ALWAYS,
                        FILE_ATTRIBUTE_NORMAL, NULL);
    return error_unless(*file != INVALID_HANDLE_VALUE);
}

/* A deleted file may keep its name until its last handle closes, so it is moved aside first. */
static int os_remove(const char *path)
{
    static char aside[PATH_CAPACITY];
    static wide_path wide, wide_aside;
    text_copy(aside, sizeof aside, path);
    text_append(aside, sizeof aside, ".");
    text_append_hex(aside, sizeof aside, hash_with(GetCurrentProcessId(), GetTickCount()));
    if (MoveFileW(widen_path(&wide, path), widen_path(&wide_aside, aside))) {
        DeleteFileW(wide_aside.text);
        return 0;
    }
    return error_unless(DeleteFileW(wide.text));
}

static void os_make_folder(const char *path)
{
    static wide_path wide;
    CreateDirectoryW(widen_path(&wide, path), NULL);
}

static uint64_t os_identity(os_file file)
{
    BY_HANDLE_FILE_INFORMATION about;
    return GetFileInformationByHandle(file, &about)
               ? (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow
               : 0;
}

static uint64_t os_nonce(void)
{
    FILETIME now;
    LARGE_INTEGER ticks;
    GetSystemTimeAsFileTime(&now);
    QueryPerformanceCounter(&ticks);
    return hash_with((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime,
                     hash_with(GetCurrentProcessId(), (uint64_t)ticks.QuadPart));
}

/* Locks bar reading and writing too, so they are taken on bytes far past the end of the file. */
static OVERLAPPED lock_place(size_t offset)
{
    return place_at((UINT64_C(1) << 62) + offset);
}

static int os_lock(os_file file, size_t offset)
{
    OVERLAPPED place = lock_place(offset);
    return error_unless(LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place));
}

static int os_try_lock(os_file file, size_t offset)
{
    OVERLAPPED place = lock_place(offset);
    return error_unless(
        LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
}

static void os_unlock(os_file file, size_t offset)
{
    OVERLAPPED place = lock_place(offset);
    UnlockFileEx(file, 0, 1, 0, &place);
}

/* A view does not keep its file's locks, so each has a handle that does. The lock on the file's
 * first byte guards this list. */
static struct {
    size_t count;
    struct {
        void *start;
        HANDLE file;
    } all[VIEW_LIMIT];
} views;

/* Without fork, nothing is ever mapped in place of something else. */
static void *os_map(os_file file, size_t offset, size_t size, void *address)
{
    (void)address;
    size_t slack = offset % VIEW_ALIGNMENT;
    OVERLAPPED place = place_at(offset - slack);
    HANDLE mapping = views.count < VIEW_LIMIT
                         ? CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL)
                         : NULL;
    if (!mapping)
        return NULL;
    char *start =
        MapViewOfFile(mapping, FILE_MAP_WRITE, place.OffsetHigh, place.Offset, slack + size);
    CloseHandle(mapping);
    if (!start)
        return NULL;
    if (!DuplicateHandle(GetCurrentProcess(), file, GetCurrentProcess(),
                         &views.all[views.count].file, 0, FALSE, DUPLICATE_SAME_ACCESS)) {
        UnmapViewOfFile(start);
        return NULL;
    }
    views.all[views.count++].start = start;
    return start + slack;
}

static void *os_allocate(size_t size, void *address)
{
    return VirtualAlloc(address, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

/* A library can tell that it is being unloaded, so it leaves nothing behind. */
#define os_release_retired(path) ((void)0)

static int32_t os_process_id(void)
{
    return (int32_t)GetCurrentProcessId();
}

static int32_t os_thread_id(void)
{
    return (int32_t)GetCurrentThreadId();
}

static int os_thread_has_ended(int32_t process, int32_t id)
{
    DWORD last_error = GetLastError();
    HANDLE thread = OpenThread(SYNCHRONIZE | THREAD_QUERY_INFORMATION, FALSE, (DWORD)id);
    int has_ended = !thread && GetLastError() == ERROR_INVALID_PARAMETER;
    if (thread) {
        DWORD owner = GetProcessIdOfThread(thread);
        has_ended =
            (owner && owner != (DWORD)process) || WaitForSingleObject(thread, 0) == WAIT_OBJECT_0;
        CloseHandle(thread);
    }
    SetLastError(last_error);
    return has_ended;
}

static void os_yield(void)
{
    Sleep(1);
}

/* The rest is only for use while the module starts, which one thread does. */

static const char *os_setting(const char *name)
{
    static WCHAR wide_name[PATH_CAPACITY], wide[PATH_CAPACITY];
    static char value[PATH_CAPACITY];
    widen(wide_name, name);
    DWORD length = GetEnvironmentVariableW(wide_name, wide, PATH_CAPACITY);
    return length && length < PATH_CAPACITY && narrow(value, wide) ? value : NULL;
}

static int os_absolute_path(char *absolute, const char *path)
{
    static WCHAR given[PATH_CAPACITY], full[PATH_CAPACITY];
    widen(given, path);
    DWORD length = GetFullPathNameW(given, PATH_CAPACITY, full, NULL);
    return length && length < PATH_CAPACITY && narrow(absolute, full);
}

static int os_module_path(char *path)
{
    static WCHAR wide[PATH_CAPACITY];
    DWORD length = GetModuleFileNameW((HMODULE)&__ImageBase, wide, PATH_CAPACITY);
    return length && length < PATH_CAPACITY && narrow(path, wide);
}
