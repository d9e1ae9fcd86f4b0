//! Texts can only be compared and mixed in one format. The editor converts a question in the same way.

use pulldown_cmark::{Event, Parser, Tag};

use super::pieces::explanations_of_choices;
use crate::question::{Config, Content, MARKDOWN, TextFormat};

fn reads_as_typed(plain: &str) -> bool {
    let mut read_to = 0;
    Parser::new_ext(plain, MARKDOWN).into_offset_iter().all(|(event, place)| {
        let has_lost_an_escape = plain.get(read_to..place.start).is_some_and(|gap| gap.contains('\\'));
        read_to = if matches!(event, Event::Start(_)) { place.start } else { place.end };
        match event {
            _ if has_lost_an_escape => false,
            Event::Text(text) => plain.get(place) == Some(&text),
            Event::Start(tag) => matches!(tag, Tag::Paragraph | Tag::CodeBlock(_)),
            Event::End(_) | Event::Code(_) | Event::SoftBreak => true,
            _ => false,
        }
    })
}

fn push_escaped(markdown: &mut String, prose: &str) {
    let (mut starts_line, mut ends_number) = (markdown.is_empty() || markdown.ends_with('\n'), false);
    for character in prose.chars() {
        if r"\*_$~[]<&|".contains(character)
            || starts_line && "#>+=-".contains(character)
            || ends_number && ".)".contains(character)
        {
            markdown.push('\\');
        }
        markdown.push(character);
        ends_number = character.is_ascii_digit() && (starts_line || ends_number);
        starts_line = character == '\n' || starts_line && matches!(character, ' ' | '\t');
    }
}

/// Markdown that shows what a plain text showed, so `2*3*4` keeps its stars. Code is the same in both.
fn to_markdown(plain: &str) -> String {
    if reads_as_typed(plain) {
        return plain.to_owned();
    }
    let (mut markdown, mut done) = (String::new(), 0);
    for (event, place) in Parser::new(plain).into_offset_iter() {
        let is_code = matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
        let code = plain.get(place.clone()).filter(|code| is_code && code.starts_with('`'));
        if let (Some(prose), Some(code)) = (plain.get(done..place.start), code) {
            push_escaped(&mut markdown, prose);
            markdown += code;
            done = place.end;
        }
    }
    push_escaped(&mut markdown, plain.get(done..).unwrap_or_default());
    markdown
}

/// All but the explanations of choices. What a learner types is never Markdown.
fn shown_texts(config: &mut Config) -> Vec<&mut String> {
    let (prompt, others): (_, Vec<_>) = match config {
        Config::Mcq(mcq) => (&mut mcq.prompt, mcq.choices.iter_mut().map(|choice| &mut choice.text).collect()),
        Config::Short(short) => (&mut short.prompt, Vec::new()),
        Config::Cloze(cloze) => {
            let choices = cloze.blanks.iter_mut().flat_map(|blank| &mut blank.choices);
            (&mut cloze.prompt, choices.map(|choice| &mut choice.text).collect())
        }
        Config::Match(matching) => {
            let paired = matching.pairs.iter_mut().flat_map(|pair| [&mut pair.prompt, &mut pair.target]);
            (&mut matching.prompt, paired.chain(&mut matching.decoys).collect())
        }
        Config::Order(order) => (&mut order.prompt, order.items.iter_mut().collect()),
        Config::Open(open) => (&mut open.prompt, open.reference.iter_mut().chain(&mut open.rubric).collect()),
    };
    others.into_iter().chain([prompt]).collect()
}

pub fn in_markdown(content: &Content) -> Content {
    let mut content = content.clone();
    if std::mem::replace(&mut content.format, TextFormat::Markdown) == TextFormat::Plain {
        let convert = |text: &mut String| *text = to_markdown(text);
        shown_texts(&mut content.config).into_iter().chain(&mut content.explanation).for_each(convert);
        explanations_of_choices(&mut content.config)
            .into_iter()
            .filter_map(|(_, text)| text.as_mut())
            .for_each(convert);
    }
    content
}
