/* Takes the steps that its arguments name, in order, as steps.c does on POSIX systems. */
#include "take_steps.h"

#include <fxcov.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#ifdef LOADS
static HMODULE library;
static void (*work)(long);
#else
void work(long laps);
#endif

static DWORD WINAPI work_in_thread(void *laps)
{
    SetLastError(1234);
    work((long)(INT_PTR)laps);
    if (GetLastError() != 1234)
        abort();
    return 0;
}

static void run_threads(DWORD count, INT_PTR laps)
{
    HANDLE threads[MAXIMUM_WAIT_OBJECTS];
    for (DWORD i = 0; i < count; i++)
        threads[i] = CreateThread(NULL, 0, work_in_thread, (void *)laps, 0, NULL);
    WaitForMultipleObjects(count, threads, TRUE, INFINITE);
    for (DWORD i = 0; i < count; i++)
        CloseHandle(threads[i]);
}

static void take_step(const char *step, const char *value)
{
    long number = atol(value);
    if (!strcmp(step, "laps")) {
        work(number);
    } else if (!strcmp(step, "threads")) {
        run_threads(number, 1000000);
    } else if (!strcmp(step, "short-threads")) {
        while (number-- > 0)
            run_threads(1, 1);
    } else if (!strcmp(step, "context")) {
        fxcov_set_context(value);
    } else if (!strcmp(step, "use-up-tls")) {
        while (TlsAlloc() < TLS_MINIMUM_AVAILABLE)
            continue;
    } else if (!strcmp(step, "exit")) {
        ExitProcess(number);
    } else if (!strcmp(step, "terminate")) {
        TerminateProcess(GetCurrentProcess(), number);
    } else if (!strcmp(step, "raise")) {
        SetErrorMode(SEM_NOGPFAULTERRORBOX);
        RaiseException(0xe0000000 | number, EXCEPTION_NONCONTINUABLE, 0, NULL);
#ifdef LOADS
    } else if (!strcmp(step, "open")) {
        library = LoadLibraryA(value);
        work = (void (*)(long))GetProcAddress(library, "work");
    } else if (!strcmp(step, "close")) {
        FreeLibrary(library);
#endif
    } else {
        abort();
    }
}
