/* How a thread finds its counters on x86-64; fxcov_abi.h shows the instrumented side.
 *
 * The quick way is a word at a fixed distance from the thread pointer. A library that is loaded
 * late may get no such word, and none has it before its constructor runs. Then the way is a table,
 * indexed by the thread id that the C library keeps near the thread pointer. Dynamic thread-local
 * storage is no use: its first access calls malloc, which a signal handler must not. */

#define SEGMENT "%fs"
#define RECENT_COUNT 1024
#ifdef __GLIBC__
#define THREAD_ID_PLACE 0x2d0
#else
#define THREAD_ID_PLACE 0x30 /* musl */
#endif

#define QUOTE_TOKENS(tokens) #tokens
#define QUOTE(macro) QUOTE_TOKENS(macro)

HIDDEN intptr_t __fxcov_slot;
HIDDEN intptr_t __fxcov_id_place; /* THREAD_ID_PLACE, once the id has been seen there */
HIDDEN struct claim *__fxcov_recent[RECENT_COUNT];

/* Returns the distance from the thread pointer to a thread-local word, or 0 if it varies. Asking
 * through a descriptor, unlike the initial-exec model, cannot make dlopen fail. */
HIDDEN intptr_t __fxcov_find_slot(void);

_Static_assert(offsetof(struct claim, owner) == 8 && sizeof(struct fxcov_slab) == 512 &&
                   offsetof(struct __fxcov_unit, offset) == 16,
               "__fxcov_enter knows these layouts");

// clang-format off
__asm__(
    ".pushsection .tbss, \"awT\", @nobits\n"
    ".balign 8\n"
    "__fxcov_word: .zero 8\n"
    ".popsection\n"

    ".pushsection .text\n"
    ".globl __fxcov_find_slot\n"
    ".hidden __fxcov_find_slot\n"
    ".type __fxcov_find_slot, @function\n"
    "__fxcov_find_slot:\n"
    "    push %rbx\n"
    "    lea __fxcov_word@tlsdesc(%rip), %rax\n"
    "    mov %rax, %rbx\n"
    "    call *__fxcov_word@tlscall(%rax)\n"
    "    cmp %rax, %rbx\n"              /* the linker has put in a constant */
    "    je 1f\n"
    "    cmp %rax, 8(%rbx)\n"           /* the loader has */
    "    je 1f\n"
    "    xor %eax, %eax\n"
    "1:  pop %rbx\n"
    "    ret\n"
    ".size __fxcov_find_slot, . - __fxcov_find_slot\n"

    ".globl __fxcov_enter\n"
    ".hidden __fxcov_enter\n"
    ".type __fxcov_enter, @function\n"
    "__fxcov_enter:\n"
    "    push %rax\n"
    "    push %rcx\n"
    "    mov __fxcov_id_place(%rip), %rax\n"
    "    mov " SEGMENT ":(%rax), %eax\n"
    "    mov %eax, %ecx\n"
    "    and $" QUOTE(RECENT_COUNT) " - 1, %ecx\n"
    "    push %rdx\n"
    "    lea __fxcov_recent(%rip), %rdx\n"
    "    mov (%rdx, %rcx, 8), %rcx\n"
    "    jrcxz 2f\n"
    "    cmp 8(%rcx), %eax\n"           /* claim->owner */
    "    jne 2f\n"
    "    mov 32(%rsp), %rax\n"
    "    mov 16(%rax), %rax\n"          /* unit->offset */
    "    add (%rcx), %rax\n"            /* claim->slab */
    "    add $512, %rax\n"
    "1:  inc %rax\n"
    "    mov %rax, 32(%rsp)\n"
    "    pop %rdx\n"
    "    pop %rcx\n"
    "    pop %rax\n"
    "    ret\n"
    "2:  push %rbp\n"
    "    mov %rsp, %rbp\n"
    "    push %rsi\n"
    "    push %rdi\n"
    "    push %r8\n"
    "    push %r9\n"
    "    push %r10\n"
    "    push %r11\n"
    "    sub $512, %rsp\n"
    "    and $-64, %rsp\n"
    "    fxsave64 (%rsp)\n"
    "    mov 40(%rbp), %rdi\n"
    "    call __fxcov_thread\n"
    "    fxrstor64 (%rsp)\n"
    "    lea -48(%rbp), %rsp\n"
    "    pop %r11\n"
    "    pop %r10\n"
    "    pop %r9\n"
    "    pop %r8\n"
    "    pop %rdi\n"
    "    pop %rsi\n"
    "    pop %rbp\n"
    "    jmp 1b\n"
    ".size __fxcov_enter, . - __fxcov_enter\n"
    ".popsection\n");
// clang-format on

static uintptr_t read_thread_word(intptr_t place)
{
    uintptr_t word;
    __asm__ volatile("mov %" SEGMENT ":(%1), %0" : "=r"(word) : "r"(place));
    return word;
}

static uintptr_t thread_anchor(void)
{
    return read_thread_word(0);
}

static __attribute__((noinline)) struct fxcov_slab *attach_thread(void)
{
    int32_t id = os_thread_id();
    struct claim *claim = claim_for(id, thread_anchor());
    intptr_t slot = LOAD(&__fxcov_slot);
    if (claim->slab && slot) {
        char *word = (char *)(claim->slab + 1) + 1;
        __asm__ volatile("mov %0, %" SEGMENT ":(%1)" : : "r"(word), "r"(slot) : "memory");
    } else if (claim->slab && LOAD(&__fxcov_id_place)) {
        STORE(&__fxcov_recent[id & (RECENT_COUNT - 1)], claim);
    }
    return claim->slab;
}

uint64_t *__fxcov_thread(struct __fxcov_unit *unit)
{
    uintptr_t word = read_thread_word(LOAD(&__fxcov_slot));
    if (word & 1)
        return counters_in((struct fxcov_slab *)(word - 1) - 1, unit);
    int32_t id = (int32_t)read_thread_word(LOAD(&__fxcov_id_place));
    struct claim *claim = LOAD(&__fxcov_recent[id & (RECENT_COUNT - 1)]);
    return counters_in(claim && LOAD(&claim->owner) == id ? claim->slab : attach_thread(), unit);
}

static void prepare_thread_lookup(void)
{
    STORE(&__fxcov_slot, __fxcov_find_slot());
    if (!__fxcov_slot && (int32_t)read_thread_word(THREAD_ID_PLACE) == os_thread_id())
        STORE(&__fxcov_id_place, THREAD_ID_PLACE);
}
