# The HTML report in a browser, opened from disk.
# profile: integration
# tools: chromium

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

# drive PAGE [#ANCHOR] <<STEPS: runs JavaScript in the page, and leaves what it saw in `seen`.
drive() {
    { echo '<script>' && cat "$report_data/drive_page.js" && echo "drive(() => { $(cat) })" &&
        echo '</script>'; } >>"$1"
    chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/browser" \
        --window-size=1400,900 --dump-dom "file://$PWD/$1${2-}" 2>browser.log |
        sed -n 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g; s/^seen //p' >seen
}

test_the_tree_sorts_folds_and_filters() {
    run_sample
    cov-report --html made
    mv made moved
    drive moved/index.html <<'END'
const names = () => see(textOf("tbody th"));
names();
see(textOf(".folder td:nth-child(2) small"), textOf(".folder td:nth-child(2) b"));
click("thead button", "Lines"); names();
click("thead button", "Lines"); names();
click("tbody button", "lib/"); names();
type("SHAPE"); names();
all("label")[0].click(); names();
const background = () => getComputedStyle(document.body).backgroundColor;
const before = background();
press("t"); see("theme changes:", background() !== before);
END
    expect_text seen <<'END'
src/,lib/,shape.c,shape.h,main.c,unused.c
9/17,5/10 52.94%,50.00%
src/,unused.c,lib/,shape.c,shape.h,main.c
src/,main.c,lib/,shape.h,shape.c,unused.c
src/,main.c,lib/,unused.c
src/lib/,shape.h,shape.c
src/lib/,shape.c
theme changes: true
END
}

test_a_source_shows_counts_conditions_and_tests() {
    cp "$report_data/access.c" .
    printf '%s\n' '/* </pre><script>document.title = "run"</script>' $'   caf\xe9 */' >>access.c
    sed -i 's/$/\r/' access.c
    fx_cc -coverage-mcdc -o access access.c
    FXCOV_CONTEXT='<b>guest</b>' ./access 000
    FXCOV_CONTEXT=idle ./access
    cov-report --html html
    drive html/files/access.c.*.html '#L12' <<'END'
see(textOf("#details h2"), textOf("#details li"));
see(textOf("#L3 .keyword"), textOf("#L3 .call"), textOf("#L1 .directive"), textOf("#L19 .comment"));
see(textOf("#L18 code"), document.title);
press("n"); see(location.hash, textOf("#details h2"), getComputedStyle(all("#L7 .mark")[0], "::before").content);
press("]"); see(location.hash, textOf("#L5 .share"));
see(textOf("#details li"));
type("ALL"); see(textOf("#functions .name"));
END
    expect_text seen <<'END'
Line 12 ran 2 times <b>guest</b>,idle
static allowed #include    caf� */
/* </pre><script>document.title = "run"</script> access.c – coverage
#L7 Line 7 never ran "✗"
#L5 1/2,0/3
truenever,falseonce,C1 admin > 0T 0 · F 1needs C1=T,C2 ownerT 0 · F 1needs C1=F C2=T C3=T,C3 !lockedT 0 · F 0needs C1=F C2=T C3=Tneeds C1=F C2=T C3=F,<b>guest</b>
allowed
END
    expect_status 1 grep -rE 'https?:' html
}

test_a_huge_source_is_painted_only_where_it_is_seen() {
    {
        echo '/*' && seq 270000 && echo '*/'
        printf '%s\n' 'int main(int n, char **v) {' '    if (n > 1)' '        return 1;' '}'
    } >app.c
    fx_cc -coverage -o app app.c
    ./app
    cov-report --html html
    drive html/files/app.c.*.html <<'END'
press("n");
const row = all(".selected")[0].getBoundingClientRect();
see(textOf(".selected code"), row.top > 0 && row.bottom < innerHeight, textOf("#L270000 .comment"));
see(all(".line").length < 1000, listing.textContent.includes("123456"));
END
    expect_text seen <<'END'
        return 1; true 269999
true true
END
}
