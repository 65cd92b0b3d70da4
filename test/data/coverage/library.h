/* A library's header. library_user.c needs all of it but the names that begin with "idle". */
typedef unsigned long idle_size;
typedef struct idle_node { enum { idle_red } colour; } idle_tree;
extern idle_tree *(idle_find)(struct idle_node *tree, idle_size width);
extern int idle_variable, (*idle_pointer)(void);
static inline int idle_inline(void) { return idle_variable; }

typedef int number;
typedef number (*operation)(number), (row)[2];
enum { WIDTH = 2, HEIGHT = WIDTH + 1 };
enum { UNROLLING = 2 };
struct outer {
    struct inner { number cells[HEIGHT]; } inner;
    enum { DEEP = 7 } depth;
};
struct late;
typedef struct late late;
struct late { number value; };

/* Its return type brings in the tag, without which the next two would conflict. */
extern struct handle *open_handle(void);
static inline number close_handle(struct handle *handle);
static inline number close_handle(struct handle *handle) { return handle == 0; }

extern double(atof)(const char *);
extern double first_of_two(void), strtod(const char *, char **);
extern int print(const char *, ...) __asm__("printf");

static inline number twice(number n);
static inline number four_times(number n) { return twice(twice(n)); }
static inline number twice(number n) { return n + n; }

/* Nothing names these. */
int exported_variable;
int exported_function(void) { return 1; }
int exported_alias(void) __attribute__((alias("exported_function")));
__attribute__((constructor)) static inline void construct(void) { print("constructed "); }
