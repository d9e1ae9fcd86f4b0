//! Builds Word documents.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A run that shows [`WordFile::picture`].
pub const PICTURE: &str = r#"<w:r><w:drawing><wp:inline><wp:docPr id="1" descr="A cell"/><a:graphic><a:graphicData>
    <a:blip r:embed="picture"/></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#;

/// Each text is the XML inside its part's root.
#[derive(Default)]
pub struct WordFile<'a> {
    pub body: &'a str,
    pub numbering: &'a str,
    pub styles: &'a str,
    pub picture: &'a [u8],
}

impl WordFile<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |id, kind, target| format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#);
        let links = [
            link("styles", "styles", "styles.xml"),
            link("numbering", "numbering", "numbering.xml"),
            link("picture", "image", "media/image1.png"),
            link("metafile", "image", "media/image2.wmf"),
        ];
        let parts = [
            ("_rels/document.xml.rels", format!("<Relationships>{}</Relationships>", links.concat()).into_bytes()),
            ("document.xml", format!("<w:document><w:body>{}</w:body></w:document>", self.body).into_bytes()),
            ("numbering.xml", format!("<w:numbering>{}</w:numbering>", self.numbering).into_bytes()),
            ("styles.xml", format!("<w:styles>{}</w:styles>", self.styles).into_bytes()),
            ("media/image1.png", self.picture.to_vec()),
        ];
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in parts {
            zip.start_file(format!("word/{name}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

/// `properties` is such as `<w:b/>`.
pub fn run(properties: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

pub fn paragraph(properties: &str, runs: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>")
}

/// The properties of a paragraph at a level, from 0, of a list.
pub fn in_list(id: u32, level: u32) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{id}"/></w:numPr>"#)
}

/// The numbering of a list whose levels are such as `("decimal", "%1.")` and `("lowerLetter", "%2)")`.
pub fn list(id: u32, levels: &[(&str, &str)]) -> String {
    let level = |(index, (kind, pattern)): (usize, &(&str, &str))| {
        let settings = format!(r#"<w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{pattern}"/>"#);
        format!(r#"<w:lvl w:ilvl="{index}">{settings}</w:lvl>"#)
    };
    let levels: String = levels.iter().enumerate().map(level).collect();
    let list = format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
    format!(r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>{list}"#)
}
