//! The files of a zip: which hold questions, in what order, and which an image's address means.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::take;

use percent_encoding::percent_decode_str;
use quizhall_core::image::{Image, ImageId};

use crate::archive::Archive;
use crate::xml::{Element, Reader};
use crate::{Unreadable, decode};

/// How many folders and names at the end of a path are compared, when the whole path leads nowhere.
const ENDING_PARTS: usize = 4;
const MAX_PATH_BYTES: usize = 1024;

/// A bare XML file is a package with nothing in it.
#[derive(Default)]
pub struct Package<'a> {
    archive: Option<Archive<'a>>,
    names: BTreeMap<usize, String>,
    /// By path in lower case, since many packages are made where case does not count.
    indexes: HashMap<String, usize>,
    /// By the end of a path; `None` if several end so.
    endings: HashMap<String, Option<usize>>,
    current: usize,
    addresses: HashMap<usize, Result<String, String>>,
    images: BTreeMap<ImageId, Image>,
}

#[derive(Default)]
pub struct Contents {
    pub title: Option<String>,
    /// Whatever may hold questions: in a test's order, then the manifest's, then the zip's.
    pub documents: Vec<usize>,
    /// Those of them that are said to hold questions.
    pub listed: HashSet<usize>,
    pub missing: Vec<String>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let (archive, mut package) = (Archive::open(bytes)?, Self::default());
        let is_real = |name: &str| name.len() <= MAX_PATH_BYTES && !name.contains("__MACOSX/");
        for (index, name) in archive.entries().filter(|(_, name)| is_real(name)) {
            let path = joined("", &name);
            let starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
            for ending in starts.take(ENDING_PARTS).filter_map(|start| path.get(start..)) {
                package.endings.entry(ending.to_owned()).and_modify(|only| *only = None).or_insert(Some(index));
            }
            package.indexes.insert(path, index);
            package.names.insert(index, name);
        }
        Ok(Self { archive: Some(archive), ..package })
    }

    /// The path of the document in hand.
    pub fn current(&self) -> &str {
        self.names.get(&self.current).map_or("", String::as_str)
    }

    /// Reads a document, from whose folder addresses now start.
    pub fn enter(&mut self, index: usize) -> Result<Vec<u8>, Unreadable> {
        self.current = index;
        self.read(index)
    }

    fn read(&mut self, index: usize) -> Result<Vec<u8>, Unreadable> {
        self.archive.as_mut().map_or(Ok(Vec::new()), |archive| archive.read(index))
    }

    pub fn contents(&mut self) -> Result<Contents, Unreadable> {
        let mut contents = Contents::default();
        let (mut tests, mut listed) = (Vec::new(), Vec::new());
        if let Some(&Some(manifest)) = self.endings.get("imsmanifest.xml") {
            self.each_element(manifest, &["title", "resource"], |package, element| {
                let kind = element.attribute("type").unwrap_or_default();
                if element.is("title") {
                    contents.title = contents.title.take().or(Some(element.text().trim().to_owned()));
                } else if kind.starts_with("imsqti_") || kind.starts_with("assessment/") {
                    let file = element.attribute("href").or_else(|| element.child("file")?.attribute("href"));
                    match file.map(|file| package.find(file).ok_or(file)) {
                        Some(Ok(index)) if kind.contains("_test_") || kind.contains("_assessment_") => {
                            tests.push(index)
                        }
                        Some(Ok(index)) => listed.push(index),
                        Some(Err(file)) => contents.missing.push(file.to_owned()),
                        None => {}
                    }
                }
            })?;
        }
        let mut seen = HashSet::new();
        tests.retain(|&test| seen.insert(test));
        let mut in_order = Vec::new();
        for &test in &tests {
            self.each_element(test, &["assessmentTest", "assessmentItemRef"], |package, element| {
                in_order.extend(element.attribute("href").and_then(|file| package.find(file)));
                if let (Some(title), 1) = (element.attribute("title"), tests.len()) {
                    contents.title = Some(title.trim().to_owned());
                }
            })?;
        }
        in_order.append(&mut listed);
        contents.listed = in_order.iter().copied().collect();
        let is_document = |name: &str| [".xml", ".qti", ".dat"].iter().any(|end| name.to_lowercase().ends_with(end));
        in_order.extend(self.names.iter().filter(|(_, name)| is_document(name)).map(|(&index, _)| index));
        seen.clear();
        contents.documents = in_order.into_iter().map(|index| self.whole_copy(index)).collect();
        contents.documents.retain(|&index| seen.insert(index));
        contents.title = contents.title.filter(|title| !title.is_empty());
        Ok(contents)
    }

    /// A listing only adds order and titles to what the zip holds, so a damaged one is read as far as it goes.
    fn each_element(
        &mut self,
        index: usize,
        names: &[&str],
        mut visit: impl FnMut(&Self, Element),
    ) -> Result<(), Unreadable> {
        let bytes = self.enter(index)?;
        let text = decode::text(&bytes).unwrap_or_default();
        let mut reader = Reader::new(&text);
        while let Ok(Some(start)) = reader.next_named(names) {
            let element = if start.is("title") || start.is("resource") { reader.finish(start) } else { Ok(start) };
            element.into_iter().for_each(|element| visit(self, element));
        }
        Ok(())
    }

    /// A Canvas cartridge has each quiz twice, and the standard copy lacks every type that the standard does.
    fn whole_copy(&self, index: usize) -> usize {
        let whole = self.names.get(&index).and_then(|name| {
            let folder = name.strip_suffix("/assessment_qti.xml")?;
            let id = folder.rsplit('/').next()?;
            self.indexes.get(&joined(folder, &format!("non_cc_assessments/{id}.xml.qti")))
        });
        whole.copied().unwrap_or(index)
    }

    fn find(&self, address: &str) -> Option<usize> {
        let decoded = percent_decode_str(address.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
        // A token such as `$IMS-CC-FILEBASE$` stands for the folder of a course's files.
        let path = decoded.strip_prefix('$').and_then(|rest| rest.split_once('$')).map_or(&*decoded, |(_, path)| path);
        let bases = [self.current(), "web_resources/", ""];
        let exact = [path, address].into_iter().flat_map(|path| bases.map(|base| joined(base, path)));
        exact
            .filter_map(|path| self.indexes.get(&path).copied())
            .next()
            .or_else(|| *self.endings.get(&joined("", path))?)
    }

    /// What Markdown calls the picture at this address, or why it is none. Each is read once, however often it shows.
    pub fn image(&mut self, address: &str) -> Option<Result<String, String>> {
        let index = self.find(address)?;
        if !self.addresses.contains_key(&index) {
            let image = Image::new(self.read(index).ok()?).map_err(|cause| cause.to_string());
            let address = image.map(|image| self.images.entry(image.id.clone()).or_insert(image).id.url());
            self.addresses.insert(index, address);
        }
        self.addresses.get(&index).cloned()
    }

    pub fn take_images(&mut self) -> BTreeMap<ImageId, Image> {
        take(&mut self.images)
    }
}

/// Where `path` leads from the folder that the file `base` is in.
fn joined(base: &str, path: &str) -> String {
    let folder = base.rsplit_once('/').unwrap_or_default().0;
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.trim().split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/").to_lowercase()
}
