# shellcheck shell=bash
# Programs that are large in one way each.

# A row is NAME|HEAD|OPENING|CORE|CLOSING|TAIL. The opening and closing are repeated, with @ for
# the number of the copy and ` for the number before it. In the core, @ is the last number.
scale_table() {
    cat <<'END'
statements|F{|x += a[y & 7] * @;~|||}
increments|F{|x += y ^ @;~|||}
calls|F{|x += g(@);~|||}
one_line|F{|x += g(y) + @; |||}
ifs|F{|if (x > @ && y) y += g(x);~|||}
loops|F{|for (int i = 0; i < y; i++) x += i;~|||}
declarations|F{ int v0 = x;~|int v@ = v` + y;~|x = v@;||}
functions|static int f0(int x) { return x; }~|static int f@(int x) { return x ? f`(x) + 1 : 0; }~|F{ x = f@(x); }||
leaf_calls|static int leaf(int x) { return x + 1; }~F{|x = leaf(x);~|||}
terms|F{ x = y| + x|||; }
term_lines|F{ x = y|~+ a[x]|||; }
commas|F{ x = (y|, x++|||); }
ands|F{ if (y| && x != @|||) x++; }
and_ors|F{ if (y|~OR (x == @ && y)|||) x++; }
conditionals|F{ x = |x == @ ? y + @ :~|0||; }
initializers|F{ int t[] = {|x + @,~|||}; x = t[y]; }
cases|F{ switch (x) {~|case @: x += y; break;~|||} }
fallthroughs|F{ switch (x) {~|case @: x += y;~|||} }
case_labels|F{ switch (x) {~|case @:~|x++;||} }
else_ifs|F{|if (x == @) y++;~else |x++;||}
backward_gotos|F{ l0:;~|l@: if (x++ > y) goto l`;~|||}
forward_gotos|F{|if (g(x)) goto l@;~||l@: x += y;~|}
shared_gotos|F{|if (g(@)) goto out;~|out:;||}
computed_gotos|F{ l0:;~|l@: if (x++ > y) goto *(y ? &&l@ : &&l`);~|||}
returns|F{|if (x == @) return y;~|||}
macro_uses|#define STEP(v) do { if (v) v += g(v); } while (0)~F{|STEP(x);~|||}
macro_line|#define STEP(v) v += g(v)~F{|STEP(x); |||}
macro_body|#define BODY |x += g(@); |~F{ BODY }||
macro_chain|#define M0 x += y~|#define M@ M`~|F{ M@; }||
dimensions|F{ static int t|[1]|; return t|[x]|; }
indirections|F{ int |*|p = 0; return |*|p; }
nested_macros|#define INC(e) ((e) + 1)~F{ x = |INC(|x|)|; }
nested_blocks|F{|{ x++;~||}|}
nested_ifs|F{|if (x > @) {~|y++;|} else x++;~|}
nested_loops|F{|while (g(@)) { if (x) break;~|y++;|}~|}
nested_switches|F{|switch (x) { case @:~|y++;|}~|}
nested_sums|F{ x = |(y + |x|)|; }
nested_divisions|F{ x = |(y / |x|)|; }
nested_shifts|F{ x = |(|x| << y)|; }
nested_negations|F{ x = |-(|x|)|; }
nested_nots|F{ |!|1||; }
nested_subscripts|F{ x = |a[|x|]|; }
nested_calls|F{ x = |g(1 + |x|)|; }
nested_conditions|F{ if (|(x && (y OR |x|))|) x++; }
nested_statement_expressions|F{ x = |({ if (y) y++; 1 + |x|; })|; }
END
}

scale_shapes() {
    scale_table | cut -d '|' -f 1
}

# scale_program SHAPE COUNT: prints the program. In the table ~ is a new line, OR is ||, and F{
# opens a function that has x and y to work on.
scale_program() {
    echo 'int a[8], g(int);'
    scale_table | awk -F '|' -v shape="$1" -v count="$2" '
        function emit(text, copy) {
            gsub(/@/, copy, text)
            gsub(/`/, copy - 1, text)
            gsub(/~/, "\n", text)
            gsub(/OR/, "||", text)
            sub(/F[{]/, "int f(int x, int y) {", text)
            printf "%s", text
        }
        $1 == shape {
            emit($2, 0)
            for (i = 1; i <= count; i++) emit($3, i)
            emit($4, count)
            for (i = count; i >= 1; i--) emit($5, i)
            emit($6 "~", count)
        }'
}
