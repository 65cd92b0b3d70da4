/* Reads a decision's postfix shape. Operands come before their operator, so a loop forwards works
 * bottom-up and a loop backwards top-down, however deep the decision is. */
#include "covreport/decision.h"

#include "covreport/wording.h"

#include <string.h>

static constexpr int MAX_QUOTED_BYTES = 1000;

/* What is asked of a node, or known of a condition: false, true or this. */
static constexpr int EITHER = -1;

typedef struct {
    char symbol;
    guint left, right; /* its operands; `!` has only the right one */
    guint condition;
    guint parent;
    bool can_be[2];
    int wanted;
    bool holds_target;
} Node;

typedef struct {
    const FxConditionRow *conditions;
    Node *nodes;
    guint count;
    int *pinned; /* for each condition */
} Tree;

/* The text on one line, with each run of white space as one space. */
static char *quote(const char *begin, const char *end)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *at = begin;
    for (; at < end && text->len < MAX_QUOTED_BYTES; at++) {
        bool splices = *at == '\\' && at + 1 < end && (at[1] == '\n' || at[1] == '\r');
        if (!g_ascii_isspace(*at) && !splices)
            g_string_append_c(text, *at);
        else if (text->len > 0 && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    if (at < end)
        g_string_append(text, "...");
    return fx_printable(g_strchomp(text->str));
}

void fx_decisions_quote(FxFile *file, FxSource *source)
{
    FX_ARRAY_FOREACH (FxConditionRow, condition, file->conditions)
        condition->text = quote(fx_source_at(source, condition->line, condition->column),
                                fx_source_at(source, condition->end_line, condition->end_column));
}

static bool is_binary(const Node *node)
{
    return node->symbol == '&' || node->symbol == '|';
}

static Node *parse_shape(const char *shape)
{
    guint count = (guint)strlen(shape);
    Node *nodes = g_new0(Node, count);
    g_autofree guint *stack = g_new0(guint, count);
    guint depth = 0;
    guint conditions = 0;
    for (guint i = 0; i < count; i++) {
        Node *node = &nodes[i];
        node->symbol = shape[i];
        if (node->symbol == 'c')
            node->condition = conditions++;
        if (node->symbol == '!' || is_binary(node)) {
            node->right = stack[--depth];
            nodes[node->right].parent = i;
        }
        if (is_binary(node)) {
            node->left = stack[--depth];
            nodes[node->left].parent = i;
        }
        stack[depth++] = i;
    }
    return nodes;
}

static bool needs_parentheses(const Node *nodes, guint index, guint root)
{
    return index != root && is_binary(&nodes[index]) &&
           nodes[nodes[index].parent].symbol != nodes[index].symbol;
}

/* Appends what stands to the left of a leaf: "!(" for the first leaf of `!(a && b)`. */
static void append_openings(GString *formula, const Node *nodes, guint leaf, guint root)
{
    gsize start = formula->len;
    for (guint at = leaf; at != root;) {
        const Node *parent = &nodes[nodes[at].parent];
        if (is_binary(parent) && parent->right == at) {
            g_string_insert(formula, (gssize)start, parent->symbol == '&' ? " && " : " || ");
            return;
        }
        at = nodes[at].parent;
        if (parent->symbol == '!' || needs_parentheses(nodes, at, root))
            g_string_insert_c(formula, (gssize)start, parent->symbol == '!' ? '!' : '(');
    }
}

char *fx_decision_formula(const FxConditionRow *first)
{
    g_autofree Node *nodes = parse_shape(first->shape);
    guint root = (guint)strlen(first->shape) - 1;
    GString *formula = g_string_new(nullptr);
    for (guint i = 0; i <= root; i++) {
        if (strchr("c01", nodes[i].symbol))
            append_openings(formula, nodes, i, root);
        if (nodes[i].symbol == 'c')
            g_string_append_printf(formula, "C%u", nodes[i].condition + 1);
        else if (g_ascii_isdigit(nodes[i].symbol))
            g_string_append_c(formula, nodes[i].symbol);
        else if (needs_parentheses(nodes, i, root))
            g_string_append_c(formula, ')');
    }
    return g_string_free(formula, false);
}

/* The value of an operand that leaves the result to the other operand. */
static int neutral_of(const Node *node)
{
    return node->symbol == '&';
}

/* Whether the node can have `value` under the pins, with the target, if it is below, evaluated
 * and unmasked. */
static bool can_be(const Tree *tree, const Node *node, int value)
{
    if (node->symbol == 'c')
        return tree->pinned[node->condition] != !value;
    if (g_ascii_isdigit(node->symbol))
        return node->symbol - '0' == value;
    const Node *right = &tree->nodes[node->right];
    if (node->symbol == '!')
        return right->can_be[!value];

    const Node *left = &tree->nodes[node->left];
    int neutral = neutral_of(node);
    bool by_both = left->can_be[neutral] && right->can_be[value];
    if (value == neutral || right->holds_target)
        return by_both;
    return left->can_be[value] || (by_both && !left->holds_target);
}

/* Passes what is wanted of a node on to its operands, evaluating as few as will do. */
static void pass_down(const Tree *tree, const Node *node)
{
    Node *left = &tree->nodes[node->left];
    Node *right = &tree->nodes[node->right];
    if (node->symbol == '!') {
        right->wanted = !node->wanted;
    } else if (node->wanted != neutral_of(node) && !right->holds_target &&
               left->can_be[node->wanted]) {
        left->wanted = node->wanted;
    } else {
        left->wanted = neutral_of(node);
        right->wanted = node->wanted;
    }
}

/* Finds inputs that respect the pins. Leaves `inputs` alone and returns false if there are none. */
static bool solve(const Tree *tree, char *inputs)
{
    for (guint i = 0; i < tree->count; i++) {
        Node *node = &tree->nodes[i];
        node->wanted = EITHER;
        node->can_be[false] = can_be(tree, node, false);
        node->can_be[true] = can_be(tree, node, true);
    }
    Node *root = &tree->nodes[tree->count - 1];
    if (!root->can_be[false] && !root->can_be[true])
        return false;
    root->wanted = root->can_be[true];
    for (guint i = tree->count; i-- > 0;) {
        const Node *node = &tree->nodes[i];
        if (node->symbol == 'c')
            inputs[node->condition] = "-FT"[node->wanted + 1];
        else if (node->wanted != EITHER && !g_ascii_isdigit(node->symbol))
            pass_down(tree, node);
    }
    return true;
}

static bool are_twins(const Tree *tree, guint a, guint b)
{
    const char *text = tree->conditions[a].text;
    return text && g_strcmp0(text, tree->conditions[b].text) == 0;
}

/* Pins a condition and its twins to `value`, and solves again; if that fails, takes it back. */
static bool try_pin(const Tree *tree, guint condition, int value, char *inputs)
{
    guint size = tree->conditions->decision_size;
    g_autofree int *before = g_memdup2(tree->pinned, size * sizeof *before);
    for (guint i = 0; i < size; i++)
        if (tree->pinned[i] == EITHER && are_twins(tree, condition, i))
            tree->pinned[i] = value;
    if (solve(tree, inputs))
        return true;
    memcpy(tree->pinned, before, size * sizeof *before);
    return false;
}

/* A condition not yet `tried` whose twin has the opposite value; `size` if there is none. */
static guint find_contradiction(const Tree *tree, const char *inputs, const bool *tried)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint size = tree->conditions->decision_size;
    for (guint i = 0; i < size; i++) {
        char *text = tree->conditions[i].text;
        if (inputs[i] == '-' || !text || tried[i])
            continue;
        const char *earlier = g_hash_table_lookup(seen, text);
        if (earlier && *earlier != inputs[i])
            return i;
        g_hash_table_insert(seen, text, (gpointer)&inputs[i]);
    }
    return size;
}

/* In `(a && b) || (a && c)`, reaching c needs a true and b false, not the first a false. */
static void resolve_contradictions(const Tree *tree, guint target, char *inputs)
{
    guint size = tree->conditions->decision_size;
    g_autofree bool *tried = g_new0(bool, size);
    for (guint found; (found = find_contradiction(tree, inputs, tried)) < size;) {
        for (guint i = 0; i < size; i++)
            tried[i] |= are_twins(tree, found, i);
        if (are_twins(tree, found, target))
            try_pin(tree, found, tree->pinned[target], inputs);
        else if (!try_pin(tree, found, true, inputs))
            try_pin(tree, found, false, inputs);
    }
}

char *fx_decision_inputs(const FxConditionRow *first, guint32 index, bool truth)
{
    g_autofree Node *nodes = parse_shape(first->shape);
    g_autofree int *pinned = g_new(int, first->decision_size);
    Tree tree = {first, nodes, (guint)strlen(first->shape), pinned};
    for (guint i = 0; i < first->decision_size; i++)
        pinned[i] = i == index ? truth : EITHER;
    for (guint i = 0; i < tree.count; i++) {
        nodes[i].holds_target |= nodes[i].symbol == 'c' && nodes[i].condition == index;
        if (i + 1 < tree.count)
            nodes[nodes[i].parent].holds_target |= nodes[i].holds_target;
    }
    g_autofree char *inputs = g_strnfill(first->decision_size, '-');
    if (!solve(&tree, inputs))
        return nullptr;
    resolve_contradictions(&tree, index, inputs);
    return g_steal_pointer(&inputs);
}

char *fx_decision_advice(const FxConditionRow *first, guint32 index)
{
    g_autoptr(GString) advice = g_string_new(nullptr);
    for (int truth = true; truth >= false; truth--) {
        if (first[index].decided[truth] > 0)
            continue;
        g_autofree char *inputs = fx_decision_inputs(first, index, truth);
        if (!inputs)
            return g_strdup("a constant keeps it from deciding");
        g_string_append(advice, advice->len ? " and" : "needs");
        for (guint i = 0; inputs[i]; i++)
            if (inputs[i] != '-')
                g_string_append_printf(advice, " C%u=%c", i + 1, inputs[i]);
    }
    return advice->len ? g_strdup(advice->str) : nullptr;
}
