//! The reader goes by local names, so the XML here leaves the prefixes out.

#[path = "../../tests/formats/word_file.rs"]
mod word_file;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection, sample};
use word_file::{PICTURE, WordFile, in_list, list, paragraph, run};

use super::numerals::numeral;
use super::{is_document, read};

const EXAM: [(&str, &str); 2] = [("decimal", "Câu %1:"), ("upperLetter", "(%2)")];

fn is_label(text: &str) -> bool {
    text.starts_with("A. ")
}

fn lines_of(file: WordFile) -> Vec<String> {
    read(&file.bytes(), is_label).unwrap().text.lines().map(str::to_owned).collect()
}

fn lines(body: &str) -> Vec<String> {
    lines_of(WordFile { body, ..WordFile::default() })
}

fn inline(runs: &str) -> String {
    lines(&paragraph("", runs)).join("\n")
}

fn plain(text: &str) -> String {
    paragraph("", &run("", text))
}

fn labels(numbering: &str, places: &[(u32, u32)]) -> String {
    let body: String = places.iter().map(|&(id, level)| paragraph(&in_list(id, level), "")).collect();
    lines_of(WordFile { body: &body, numbering, ..WordFile::default() }).concat().trim().to_owned()
}

fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| format!("<tc>{}</tc>", text.split('¶').map(plain).collect::<String>());
    let row = |row: &&[&str]| format!("<tr>{}</tr>", row.iter().map(cell).collect::<String>());
    format!("<tbl>{}</tbl>", rows.iter().map(row).collect::<String>())
}

#[test]
fn only_a_document_is_taken_for_one() {
    let bytes = WordFile::default().bytes();
    assert!(is_document(&bytes));
    assert!(!is_document(b"word/document.xml") && !is_document(&bytes[..40]));
    assert!(read(b"\xd0\xcf\x11\xe0", is_label).err().unwrap().0.contains("Save it as .docx"));
}

#[test]
fn text_stays_text() {
    let body = [plain(" # a<b & 2*3"), plain(""), paragraph("", &(run("", "x*") + &run("", "**y #1")))].concat();
    assert_eq!(lines(&body), [" &#35; a&lt;b &amp; 2*3", "", "x&#42;&#42;&#42;y #1"]);
    assert_eq!(inline("<r><rPr><b/></rPr><t>a</t><tab/><t>b\nc</t><br/><t>d</t></r>"), "<b>a\tb c</b>\n<b>d</b>");
}

#[test]
fn formatting_is_merged_and_nested() {
    let runs = [run("<b/>", "a"), run("<b val='true'/>", "b"), run("<b/><i/>", "c"), run("<b val='0'/><i/>", "d")];
    assert_eq!(inline(&runs.concat()), "<b>ab<i>c</i></b><i>d</i>");
    for (properties, html) in [
        ("<u val='double'/><dstrike/>", "<u><s>x</s></u>"),
        ("<highlight val='yellow'/>", "<mark>x</mark>"),
        ("<shd val='clear' fill='00ff00'/>", "<mark>x</mark>"),
        ("<shd val='pct15' color='auto' fill='FFFFFF'/>", "<mark>x</mark>"),
        ("<color val='c00000'/>", "<font color=\"C00000\">x</font>"),
        ("<vertAlign val='subscript'/><rFonts ascii='Courier New'/>", "<sub><code>x</code></sub>"),
        ("<u val='none'/><highlight val='white'/><shd val='clear' fill='F8F9FA'/><color val='212529'/>", "x"),
        ("<rFonts ascii='Monotype Corsiva'/><color val='auto'/><rPrChange><rPr><b/></rPr></rPrChange>", "x"),
    ] {
        assert_eq!(inline(&run(properties, "x")), html);
    }
}

#[test]
fn small_text_off_the_baseline_is_a_script() {
    let moved = |height, size| run(&format!("<position val='{height}'/><sz val='{size}'/>"), "2");
    assert_eq!(
        inline(&[moved(-2, 24), moved(8, 19), moved(-2, 19), moved(2, 24)].concat()),
        "2<sup>2</sup><sub>2</sub>2"
    );
}

#[test]
fn styles_format_and_make_headings() {
    let styles = "<style styleId='A'><basedOn val='B'/><rPr><b/></rPr></style>
        <style styleId='B'><basedOn val='A'/><rPr><u val='single'/></rPr></style>
        <style styleId='Strong'><rPr><b/></rPr></style>
        <style styleId='Link'><name val='Hyperlink'/><rPr><u val='single'/></rPr></style>
        <style styleId='Titre1'><name val='heading 1'/><rPr><b/></rPr></style>";
    let body = [
        paragraph("<pStyle val='A'/>", &(run("", "a") + &run("<rStyle val='Strong'/>", "b"))),
        paragraph("<pStyle val='Titre1'/>", &(run("", "c") + &run("<i/>", "d"))),
        paragraph("<pStyle val='Title'/>", &run("<rStyle val='Link'/>", "e")),
        paragraph("<shd fill='FFFF00'/>", &run("<rStyle val='Strong'/>", "f")),
    ];
    assert_eq!(
        lines_of(WordFile { body: &body.concat(), styles, ..WordFile::default() }),
        ["<b><u>a</u></b><u>b</u>", "## c<i>d</i>", "# e", "<mark><b>f</b></mark>"]
    );
}

#[test]
fn a_level_starts_anew_under_each_higher_one() {
    let places = [(1, 0), (1, 1), (2, 0), (1, 1), (0, 0), (1, 0), (1, 1)];
    let numbering = list(1, &EXAM) + &list(2, &[("bullet", "o")]);
    assert_eq!(labels(&numbering, &places), "Câu 1: (A) - (B) Câu 2: (A)");
    let never = numbering.replace("<w:lvl w:ilvl=\"1\">", "<w:lvl w:ilvl=\"1\"><lvlRestart val='0'/>");
    assert_eq!(labels(&never, &places), "Câu 1: (A) - (B) Câu 2: (C)");
    let outline = list(1, &[("upperRoman", "%1."), ("decimal", "%1.%2")]);
    assert_eq!(labels(&outline, &[(1, 1), (1, 0), (1, 1)]), "I.1 II. II.1");
}

#[test]
fn lists_of_one_definition_count_on_unless_one_has_its_own_start() {
    let numbering = list(1, &[("lowerLetter", "%1)")])
        + "<num numId='2'><abstractNumId val='1'/></num>
        <num numId='3'><abstractNumId val='1'/><lvlOverride ilvl='0'><startOverride val='1'/></lvlOverride></num>
        <num numId='4'><abstractNumId val='1'/><lvlOverride ilvl='0'><startOverride val='4'/>
            <lvl ilvl='0'><numFmt val='upperRoman'/><lvlText val='%1.'/></lvl></lvlOverride></num>";
    assert_eq!(labels(&numbering, &[(1, 0), (2, 0), (3, 0), (3, 0), (1, 0), (4, 0), (4, 0)]), "a) b) a) b) c) IV. V.");
}

#[test]
fn styles_number_paragraphs() {
    let numbering = list(1, &EXAM).replace("<w:lvl w:ilvl=\"1\">", "<w:lvl w:ilvl=\"1\"><pStyle val='Choice'/>")
        + "<abstractNum abstractNumId='2'><numStyleLink val='Stem'/></abstractNum>
        <num numId='2'><abstractNumId val='2'/></num>";
    let styles = "<style styleId='Stem'><pPr><numPr><numId val='1'/></numPr></pPr></style>
        <style styleId='Choice'><basedOn val='Stem'/></style>";
    let unnumbered = format!("<pStyle val='Stem'/>{}", in_list(0, 0));
    let body = ["<pStyle val='Stem'/>", "<pStyle val='Choice'/>", &in_list(2, 1), &unnumbered]
        .map(|properties| paragraph(properties, &run("", "x")));
    let file = WordFile { body: &body.concat(), numbering: &numbering, styles, ..WordFile::default() };
    assert_eq!(lines_of(file), ["Câu 1: x", "(A) x", "(B) x", "x"]);
}

#[test]
fn a_label_has_its_own_look_and_counts_only_what_shows() {
    let choice = |mark: &str, runs: &str| paragraph(&format!("{}<rPr>{mark}</rPr>", in_list(1, 0)), runs);
    let body = [
        choice("<b/>", &run("", "one")),
        choice("<del/>", "<del><r><delText>gone</delText></r></del>"),
        choice("<vanish/>", &run("<vanish/>", "hidden")),
        choice("<del/>", &run("", "t")),
        choice("", &run("<b/>", "wo")),
        choice("<i/>", &format!("<r><br type='page'/></r>{}", run("<i/>", "three"))),
    ];
    let numbering = list(1, &[("upperLetter", "%1.")]);
    let file = WordFile { body: &body.concat(), numbering: &numbering, ..WordFile::default() };
    assert_eq!(lines_of(file), ["<b>A. </b>one", "B. t<b>wo</b>", "<i>C. three</i>"]);
    assert_eq!(labels(&numbering.replace("</w:lvl>", "<rPr><b/></rPr></w:lvl>"), &[(1, 0)]), "<b>A. </b>");
}

#[test]
fn numerals_are_spelled_as_word_spells_them() {
    for (number, kind, shown) in [
        (28, "lowerLetter", "bb"),
        (10, "russianUpper", "К"),
        (49, "upperRoman", "XLIX"),
        (3, "decimalEnclosedCircle", "③"),
        (21, "chineseCounting", "二十一"),
        (7, "decimalZero", "07"),
        (12, "ordinalText", "12"),
        (2, "α, β, γ, ...", "β"),
        (u32::MAX, "lowerLetter", "4294967295"),
    ] {
        assert_eq!(numeral(number, kind), shown);
    }
}

#[test]
fn only_what_word_shows_is_read() {
    let [begin, separate, end] = ["begin", "separate", "end"].map(|it| format!("<r><fldChar fldCharType='{it}'/></r>"));
    let [a, no] = ["a", "no"].map(|text| run("", text));
    let text_box = format!("<txbxContent>{}</txbxContent>", plain("box"));
    let runs = format!(
        "<ins>{a}</ins><del>{no}</del><moveFrom>{no}</moveFrom><hyperlink>{a}</hyperlink>
        <sdt><sdtContent>{a}</sdtContent></sdt><r><rPr><vanish/></rPr><t>no</t></r>
        {begin}<r><instrText>IF</instrText></r>{begin}{separate}{no}{end}{separate}{a}{end}
        <r><ruby><rt>{no}</rt><rubyBase>{a}</rubyBase></ruby></r>
        <r><AlternateContent><Choice Requires='wps'><drawing><wsp>{text_box}</wsp></drawing></Choice>
        <Fallback><pict><shape>{text_box}</shape></pict></Fallback></AlternateContent></r>"
    );
    assert_eq!(inline(&runs), "aaaaa\nbox");
}

#[test]
fn signs_become_their_characters() {
    let runs =
        "<r><sym font='Symbol' char='F0B3'/><sym font='Wingdings' char='F0FC'/><sym font='Webdings' char='F021'/>
        <fldChar fldCharType='begin'><ffData><checkBox><default val='0'/><checked/></checkBox></ffData></fldChar>
        <fldChar fldCharType='end'/></r>";
    assert_eq!(inline(&(runs.to_owned() + &run("<rFonts ascii='Symbol'/>", "W p\u{F0F2}\u{F0DE}"))), "≥✓⟦…⟧☒Ω π∫⇒");
}

#[test]
fn pictures_are_kept_and_what_cannot_be_shown_is_named() {
    let body = [
        PICTURE,
        "<r><pict><shape><imagedata id='picture'/></shape></pict><pict><rect hr='t'/></pict></r>",
        "<r><object><shape><imagedata id='metafile'/></shape><OLEObject ProgID='Equation.DSMT4'/></object></r>",
        "<r><drawing><graphicData><chart id='chart'/></graphicData></drawing></r>
        <r><pict><oval><textbox><txbxContent><p/></txbxContent></textbox></oval></pict></r>",
    ];
    let body = body.map(|runs| paragraph("", runs)).concat();
    let bytes = WordFile { body: &body, picture: b"pixels", ..WordFile::default() }.bytes();
    let mut document = read(&bytes, is_label).unwrap();
    let image = |alt| format!("<img src=\"word/media/image1.png\" alt=\"{alt}\">");
    assert_eq!(document.text, format!("{}\n{}\n⟦…⟧\n⟦…⟧⟦…⟧\n", image("A cell"), image("")));
    assert_eq!(document.pictures.read("word/media/image1.png").unwrap(), b"pixels");
    let [(3, equation), (4, chart)] = &document.warnings[..] else { panic!("{:?}", document.warnings) };
    assert!(equation.contains("MathType") && chart.contains("chart"));
}

#[test]
fn equations_become_tex() {
    for (equation, tex) in [
        ("<f><num>[1]</num><den><sSup><e>[x]</e><sup>[2]</sup></sSup></den></f>", r"\frac{1}{x^{2}}"),
        ("<f><fPr><type val='lin'/></fPr><num>[a+b]</num><den>[c]</den></f>", "(a+b)/{c}"),
        ("<rad><deg/><e>[2]</e></rad><rad><deg>[3]</deg><e>[x]</e></rad>", r"\sqrt{2}\sqrt[{3}]{x}"),
        ("<nary><naryPr><chr val='∑'/></naryPr><sub>[i]</sub><sup/><e>[i]</e></nary>", r"\sum _{i}{i}"),
        ("<d><dPr><begChr val='{'/><endChr val=''/></dPr><e>[a]</e><e>[b]</e></d>", r"\left\lbrace a|b\right."),
        (
            "<func><fName><limLow><e>[lim]</e><lim>[n]</lim></limLow></fName><e>[x]</e></func>",
            r"\underset{n}{\lim }{x}",
        ),
        ("<acc><accPr><chr val='\u{20D7}'/></accPr><e>[v]</e></acc>", r"\overrightarrow {v}"),
        ("<m><mr><e>[1]</e><e>[2]</e></mr><mr><e>[3]</e></mr></m>", r"\begin{matrix}1&amp;2\\ 3\end{matrix}"),
        ("<eqArr><e>[x&amp;=1]</e><e>[y]</e></eqArr>", r"\begin{array}{l}x=1\\ y\end{array}"),
        ("[5%&lt;{]<del>[no]</del>[nếu x]", r"5\%&lt;\lbrace \text{nếu x}"),
    ] {
        let equation = equation.replace('[', "<r><t>").replace(']', "</t></r>");
        assert_eq!(inline(&format!("<oMath>{equation}</oMath>")), format!("\\({tex}\\)"));
    }
    assert_eq!(inline(&format!("<oMath>{}</oMath>", run("<i/><highlight val='red'/>", "x"))), r"<mark>\(x\)</mark>");
}

#[test]
fn a_table_that_lays_text_out_gives_lines() {
    assert_eq!(
        lines(&table(&[&["A. one", "B. two"], &["C. three¶more", ""]])),
        ["A. one", "B. two", "C. three", "more", ""]
    );
    assert_eq!(lines(&table(&[&["A.", "5.", "B.", "6¶7"], &["C.", "8"]])), ["A. 5.", "B. 6", "7", "C. 8"]);
    assert_eq!(lines(&table(&[&["x"], &["y"]])), ["x", "y"]);
    let shaded = table(&[&["x", "y"]]).replacen("<tc>", "<tc><tcPr><shd fill='FFFF00'/></tcPr>", 1);
    assert_eq!(lines(&shaded), ["<mark>x</mark>", "y"]);
}

#[test]
fn a_table_of_data_is_one_line() {
    let wide = table(&[&["x"], &["1¶2", "3"]]).replacen("<tc>", "<tc><tcPr><gridSpan val='2'/></tcPr>", 1);
    assert_eq!(lines(&wide), ["<table><tr><td>x</td><td></td></tr><tr><td>1<br>2</td><td>3</td></tr></table>"]);
}

#[test]
fn a_document_past_the_limits_is_refused() {
    let refusal = |file: WordFile| read(&file.bytes(), is_label).err().unwrap().0;
    assert!(refusal(WordFile { body: &"<tbl><tr><tc>".repeat(50), ..WordFile::default() }).contains("limit of 100"));
    assert!(
        refusal(WordFile { styles: &"<style/>".repeat(100_001), ..WordFile::default() }).contains("limit of 100000")
    );
}

fn any_xml() -> impl Strategy<Value = String> {
    let text = sample::select(vec!["A.", "A. x", "**", "*", "#", "<b>", "&", "\n", "é", "\u{F0FC}", " "]);
    let looks = vec!["<b/>", "<i/>", "<color val='FF0000'/>", "<highlight val='red'/>", "<vanish/>", "<del/>"];
    let leaf = prop_oneof![
        3 => (sample::subsequence(looks, 0..3), text).prop_map(|(look, text)| run(&look.concat(), text)),
        1 => (0..3_u32, 0..11_u32).prop_map(|(id, level)| format!("<pPr>{}</pPr>", in_list(id, level))),
        1 => sample::select(vec!["<br/>", PICTURE, "<fldChar fldCharType='separate'/>"]).prop_map(str::to_owned),
    ];
    let paths = ["p", "p", "tbl tr tc p", "tr tc p", "tc p", "pict txbxContent p", "oMath", "f num", "d e", "sdt"];
    leaf.prop_recursive(4, 60, 5, move |inner| {
        (sample::select(paths.to_vec()), collection::vec(inner, 0..5)).prop_map(|(path, inner)| {
            path.rsplit(' ').fold(inner.concat(), |inner, name| format!("<{name}>{inner}</{name}>"))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_line_is_well_nested_html_of_known_tags(xml in any_xml()) {
        let body = format!("<p>{xml}</p><tbl><tr><tc>{xml}</tc><tc/></tr><tr/></tbl>");
        for line in lines_of(WordFile { body: &body, numbering: &list(1, &EXAM), ..WordFile::default() }) {
            prop_assert!(!line.contains("**") && !line.starts_with('#'), "{line}");
            let mut open = Vec::new();
            for tag in line.split('<').skip(1).map(|rest| rest.split([' ', '>']).next().unwrap()) {
                match tag {
                    "img" | "br" => {}
                    "b" | "i" | "font" | "mark" | "table" | "tr" | "td" => open.push(tag),
                    end => prop_assert_eq!(Some(end.to_owned()), open.pop().map(|name| format!("/{name}"))),
                }
            }
            prop_assert!(open.is_empty(), "{line}");
        }
    }
}
