//! The summary, lcov and the page.

use super::{Sandbox, records, text};

const LISTING: &str = "# <script>alert('&')</script>\r\n10 INPUT a\r\n20 IF a THEN IF a>5 THEN STOP\r\n\
                       30 IF 1 THEN GO TO 50\r\n40 PRINT \"</code><b>\"\r\n50 IF a=1 THEN PRINT a\r\n";

fn two_tests() -> Sandbox {
    let sandbox = Sandbox::with("a&b.bas", LISTING);
    for answer in ["0", "1"] {
        sandbox.write(
            &format!("{answer}.zxt"),
            format!("load \"a&b.bas\"; type \"{answer}\\n\"; wait report 0"),
        );
    }
    sandbox
}

#[test]
fn one_run_writes_lcov_and_a_page() {
    let sandbox = two_tests();
    let output = sandbox.run(&["test", "--coverage", "a.info", "--coverage", "out/a.HTML"]).success();
    let summary = "Coverage\n 80.0%       4/5  a&b.bas  not run: 5\n 80.0%       4/5  total\n\
        Branches\n 75.0%       6/8  a&b.bas  never true: 3 (IF 2)  never false: 4\n 75.0%       6/8  total\n";
    assert!(output.contains(summary), "{output}");
    assert_eq!(records(&sandbox, "BRDA:"), "3,0,0,1 3,0,1,1 3,1,0,0 3,1,1,1 4,0,0,2 4,0,1,0 6,0,0,1 6,0,1,1");
    assert_eq!(["BRF:", "BRH:", "LF:", "LH:"].map(|name| records(&sandbox, name)), ["8", "6", "5", "4"]);

    let page = text(&sandbox, "out/a.HTML");
    for part in [
        "<a href=\"#f0\">a&amp;b.bas</a>",
        "<b>75.0%</b> 6/8",
        "# &lt;script&gt;alert(&#39;&amp;&#39;)&lt;/script&gt;</code>",
        "<td>0</td><td>✗ not run</td><td><code>40 PRINT &quot;&lt;/code&gt;&lt;b&gt;&quot;</code>",
        "IF 1: true 1, false 1<br><b>◐ IF 2: never true</b>, false 1",
    ] {
        assert!(page.contains(part), "no {part} in:\n{page}");
    }
    assert!(!["<script", "http:", "https:", "src="].iter().any(|part| page.contains(part)));
    // The page of an earlier run may be replaced.
    sandbox.run(&["test", "--coverage", "out/a.HTML"]).success();
}

#[test]
fn no_report_replaces_another_or_an_input() {
    let sandbox = two_tests();
    sandbox.run(&["test", "--coverage", "a.html", "--coverage", "./a.html"]).fails(2, &["twice"]);
    sandbox.run(&["test", "--coverage", "a.html", "--coverage", "a&b.bas"]).fails(2, &["is the input"]);
    assert!(!sandbox.path("a.html").exists());
}
