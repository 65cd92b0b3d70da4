/* Turns text into a Tree. The search breeds programs that hurt compilers, and libclang is one, so
 * it runs in a child process with limits and writes the nodes to shared memory. */
#include "test/perfsearch/tree.h"

#include <clang-c/Index.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_NODES (2 * TREE_MAX_BYTES)
static constexpr int MAX_CPU_SECONDS = 2;
#define MAX_DATA_BYTES (1L << 30)
#define FILE_NAME "program.c"

typedef struct {
    const char *text;
    CXFile file;
    GHashTable *declarations; /* from the offset of a name to the node that declares it */
    int count;
    Node nodes[MAX_NODES];
} Builder;

/* Where a cursor stands. */
typedef struct {
    int parent;
    int earliest; /* the end of the previous sibling */
    Role role;
    bool constant; /* expressions here may have to be constant */
} Place;

/* The offset at which a location was written, or its macro was used; -1 in another file. */
static int offset_of(const Builder *builder, CXSourceLocation location)
{
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, nullptr, nullptr, &offset);
    return file && clang_File_isEqual(file, builder->file) ? (int)offset : -1;
}

static bool is_from_macro(CXSourceLocation location)
{
    return !clang_Location_isFromMainFile(location);
}

static bool is_integer(CXType type)
{
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind >= CXType_Bool && kind <= CXType_Int128;
}

static bool is_value(CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(cursor) != CXUnaryOperator_Deref;
    case CXCursor_UnexposedExpr: /* an implicit conversion, as from an lvalue to its value */
    case CXCursor_IntegerLiteral:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ConditionalOperator:
    case CXCursor_CallExpr:
    case CXCursor_CStyleCastExpr:
        return true;
    default:
        return false;
    }
}

static bool holds_statement(int parent_kind, guint index, guint count)
{
    switch (parent_kind) {
    case CXCursor_CompoundStmt:
        return true;
    case CXCursor_IfStmt:
        return index > 0;
    case CXCursor_DoStmt:
        return index == 0;
    case CXCursor_WhileStmt:
    case CXCursor_ForStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        return index == count - 1;
    default:
        return false;
    }
}

static bool holds_constants(CXCursor cursor)
{
    if (cursor.kind == CXCursor_VarDecl)
        return clang_Cursor_hasVarDeclGlobalStorage(cursor) ||
               clang_getCursorType(cursor).kind == CXType_ConstantArray;
    if (clang_isDeclaration(cursor.kind))
        return cursor.kind != CXCursor_FunctionDecl;
    return cursor.kind == CXCursor_CaseStmt || cursor.kind == CXCursor_GCCAsmStmt;
}

/* libclang ends `x = 1;` and `if (c) return;` before the ';'. */
static int past_semicolon(const char *text, int end)
{
    int next = end + (int)strspn(text + end, " \t\r\n");
    return text[end - 1] != ';' && text[next] == ';' ? next + 1 : end;
}

static int enclosing(const Builder *builder, int node, bool loops, int other_kind)
{
    for (; node >= 0; node = builder->nodes[node].parent) {
        int kind = builder->nodes[node].kind;
        if (kind == other_kind || (loops && (kind == CXCursor_ForStmt || kind == CXCursor_DoStmt ||
                                             kind == CXCursor_WhileStmt)))
            return node;
    }
    return ANCHOR_OUTSIDE;
}

static int find_anchor(const Builder *builder, CXCursor cursor, int parent)
{
    switch (cursor.kind) {
    case CXCursor_BreakStmt:
        return enclosing(builder, parent, true, CXCursor_SwitchStmt);
    case CXCursor_ContinueStmt:
        return enclosing(builder, parent, true, CXCursor_ForStmt);
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        return enclosing(builder, parent, false, CXCursor_SwitchStmt);
    case CXCursor_ReturnStmt:
    case CXCursor_LabelStmt:
    case CXCursor_LabelRef:
        return enclosing(builder, parent, false, CXCursor_FunctionDecl);
    case CXCursor_DeclRefExpr:
    case CXCursor_TypeRef: {
        int name = offset_of(builder, clang_getCursorLocation(clang_getCursorReferenced(cursor)));
        int node =
            GPOINTER_TO_INT(g_hash_table_lookup(builder->declarations, GINT_TO_POINTER(name)));
        return node ? node : ANCHOR_OUTSIDE;
    }
    default:
        return ANCHOR_NONE;
    }
}

static void describe_name(Builder *builder, Node *node, CXCursor cursor)
{
    CXSourceLocation location = clang_getCursorLocation(cursor);
    if (is_from_macro(location)) {
        node->anchor = ANCHOR_OUTSIDE;
        return;
    }
    int offset = offset_of(builder, location);
    if (clang_isDeclaration(cursor.kind))
        g_hash_table_insert(builder->declarations, GINT_TO_POINTER(offset),
                            GINT_TO_POINTER(node - builder->nodes));
    CXCursor named =
        cursor.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(cursor) : cursor;
    if (named.kind != CXCursor_VarDecl && named.kind != CXCursor_ParmDecl &&
        named.kind != CXCursor_FunctionDecl)
        return;
    CXType type = clang_getCanonicalType(clang_getCursorType(named));
    node->name_start = offset;
    node->name_length = (int)strlen(clang_getCString(clang_getCursorSpelling(named)));
    node->type = g_str_hash(clang_getCString(clang_getTypeSpelling(type)));
    node->declares = clang_isDeclaration(cursor.kind) && node->name_length > 0;
    node->assignable_integer = is_integer(type) && !clang_isConstQualifiedType(type);
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent [[maybe_unused]],
                                       void *list)
{
    g_array_append_val((GArray *)list, cursor);
    return CXChildVisit_Continue;
}

static int add_cursor(Builder *builder, CXCursor cursor, Place place);

static void add_children(Builder *builder, CXCursor cursor, int parent, bool constant)
{
    g_autoptr(GArray) children = g_array_new(false, false, sizeof(CXCursor));
    clang_visitChildren(cursor, collect, children);
    int earliest = builder->nodes[parent].start;
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        Place place = {parent, earliest, parent == 0 ? ROLE_DEFINITION : ROLE_OTHER, constant};
        if (holds_statement((int)cursor.kind, i, children->len)) {
            place.role = child.kind == CXCursor_DeclStmt ? ROLE_DECLARATION : ROLE_STATEMENT;
            place.constant = false;
        }
        int end = add_cursor(builder, child, place);
        if (end < 0)
            builder->nodes[parent].anchor = ANCHOR_OUTSIDE;
        else if (!clang_isDeclaration(child.kind)) /* in `int a, b;` both begin at `int` */
            earliest = end;
    }
}

/* Adds a subtree and returns its end, or -1 if it has no text of its own, as inside a macro. */
static int add_cursor(Builder *builder, CXCursor cursor, Place place)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    int start = offset_of(builder, clang_getRangeStart(extent));
    int end = offset_of(builder, clang_getRangeEnd(extent));
    int limit = builder->nodes[place.parent].end;
    if (start < place.earliest || end <= start || end > limit || builder->count == MAX_NODES)
        return -1;
    if (place.role != ROLE_OTHER)
        end = MIN(past_semicolon(builder->text, end), limit);

    int index = builder->count++;
    Node *node = &builder->nodes[index];
    *node = (Node){.start = start, .end = end, .parent = place.parent, .role = place.role};
    if (place.role == ROLE_STATEMENT && clang_isExpression(cursor.kind)) {
        node->kind = CXCursor_UnexposedStmt;
        node->anchor = ANCHOR_NONE;
        add_cursor(builder, cursor, (Place){index, start, ROLE_OTHER, false});
    } else {
        node->kind = (int)cursor.kind;
        node->anchor = find_anchor(builder, cursor, place.parent);
        if (!place.constant && is_value(cursor) && is_integer(clang_getCursorType(cursor)))
            node->role = ROLE_VALUE;
        describe_name(builder, node, cursor);
        add_children(builder, cursor, index, place.constant || holds_constants(cursor));
    }
    node->after = builder->count;
    return end;
}

static bool has_errors(CXTranslationUnit unit)
{
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++)
        if (clang_getDiagnosticSeverity(clang_getDiagnostic(unit, i)) >= CXDiagnostic_Error)
            return true;
    return false;
}

static GStrv parser_options(GStrv compiler)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_strv_builder_add_many(options, "-w", "-fno-spell-checking", nullptr);
    for (char **word = compiler; *word; word++) {
        if (g_regex_match_simple("^-([IDU]|std=)", *word, G_REGEX_RAW, 0))
            g_strv_builder_add(options, *word);
        if (g_regex_match_simple("^-[IDU]$", *word, G_REGEX_RAW, 0) && word[1])
            g_strv_builder_add(options, word[1]);
    }
    return g_strv_builder_end(options);
}

/* The limit is on top of what the process has, which under AddressSanitizer is terabytes. */
static void limit_memory()
{
    g_autofree char *status = nullptr;
    g_file_get_contents("/proc/self/status", &status, nullptr, nullptr);
    const char *field = status ? strstr(status, "VmData:") : nullptr;
    rlim_t limit = MAX_DATA_BYTES;
    if (field)
        limit += 1024 * g_ascii_strtoull(field + strlen("VmData:"), nullptr, 10);
    setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
}

/* The child's whole work. It ends straight after, which frees what libclang hands out. */
static bool build(Builder *builder, const char *text, GStrv compiler)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_CPU_SECONDS, MAX_CPU_SECONDS});
    limit_memory();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    g_auto(GStrv) options = parser_options(compiler);
    struct CXUnsavedFile source = {FILE_NAME, text, strlen(text)};
    CXTranslationUnit unit =
        clang_parseTranslationUnit(clang_createIndex(0, 0), FILE_NAME, (const char **)options,
                                   (int)g_strv_length(options), &source, 1, 0);
    if (!unit || has_errors(unit))
        return false;
    builder->text = text;
    builder->file = clang_getFile(unit, FILE_NAME);
    builder->declarations = g_hash_table_new(nullptr, nullptr);
    builder->nodes[builder->count++] =
        (Node){.end = (int)source.Length, .parent = -1, .kind = CXCursor_TranslationUnit};
    add_children(builder, clang_getTranslationUnitCursor(unit), 0, false);
    builder->nodes[0].after = builder->count;
    return builder->count < MAX_NODES;
}

static Tree *copy_tree(const Builder *builder, const char *text)
{
    Tree *tree = g_new0(Tree, 1);
    tree->text = g_strdup(text);
    tree->count = builder->count;
    tree->nodes = g_memdup2(builder->nodes, sizeof(Node) * (gsize)builder->count);
    for (int i = 1; i < tree->count; i++) {
        const Node *node = &tree->nodes[i];
        tree->shape[(tree->nodes[node->parent].kind * 37 + node->kind) % TREE_SHAPE_BUCKETS]++;
    }
    return tree;
}

Tree *tree_parse(const char *text, GStrv compiler)
{
    if (strlen(text) > TREE_MAX_BYTES)
        return nullptr;
    Builder *builder =
        mmap(nullptr, sizeof(Builder), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (builder == MAP_FAILED)
        return nullptr;
    pid_t child = fork();
    if (child == 0)
        _exit(build(builder, text, compiler) ? 0 : 1);
    int status = 1;
    if (child > 0)
        waitpid(child, &status, 0);
    Tree *tree = status == 0 ? copy_tree(builder, text) : nullptr;
    munmap(builder, sizeof(Builder));
    return tree;
}
