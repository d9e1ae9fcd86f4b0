use super::check;

#[test]
fn braces_that_pair_up_end_no_deletion() {
    check(r"It is {{c1::\(\frac{1}{x^{2}}\)}}.", &[r"It is \[...\]. => It is $\frac{1}{x^{2}}$."]);
    check(
        r"\(y = {{c1::e^{x^{2}}::power}} + \frac{a}{{{c1::b}}}\)",
        &[r"$y = [power] + \frac{a}{[...]}$ => $y = e^{x^{2}} + \frac{a}{b}$"],
    );
    check(r"{{c1::\(\left\{ a_{b_{c}} \right.\)}}!", &[r"\[...\]! => $\left\{ a_{b_{c}} \right.$!"]);
    check("{{c1::The set {{c2::{a, b}}}}}.", &["{{1}}. => The set {a, b}", "The set {{1}}. => {a, b}"]);
}

#[test]
fn a_lone_brace_is_text() {
    check("if (a) {{c1::{}} b() {{c1::x}}", &["if (a) {{1}} b() {{2}} => {, x"]);
    check(r"Go to {{c1::C:\}}.", &[r"Go to {{1}}. => C:\"]);
}

#[test]
fn a_reading_is_shown_but_never_typed() {
    let html = |note: &str| format!("#separator:tab\n#html:true\n{note}");
    let expected = [r#"{{1}}が[降](ruby: "ふ")る => 雪"#];
    check(&html("{{c1::<ruby>雪<rt>ゆき</rt></ruby>}}が<ruby>降<rt>ふ</rt></ruby>る"), &expected);
    check(&html("{{c1::雪[ゆき]}}が 降[ふ]る"), &expected);
    check("#separator:tab\n#html:false\n{{c1::雪[ゆき]}}が 降[ふ]る", &expected);
    check(&html("<ruby>雪<rt>{{c1::ゆき}}</rt></ruby>"), &["雪({{1}}) => ゆき"]);
}

#[test]
fn brackets_that_may_be_no_reading_stay() {
    for front in ["学校[に]行く", "私[は]", "a[i]", "ねこ[ネコ]", "雪[snow]", "図書館[いく]"] {
        check(&format!("#separator:tab\n#html:true\n{front}\tback"), &[&format!("{front} => back")]);
    }
}
