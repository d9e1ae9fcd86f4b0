use crate::language::number;
use crate::t;

/// What a checked text is. Each has its own sentences, since the words around a noun depend on it in most languages.
#[derive(Debug, Clone, Copy)]
pub enum Subject {
    AccessCode,
    Address,
    Answer,
    Audience,
    BandName,
    Category,
    Code,
    Comment,
    Explanation,
    FamilyName,
    GroupName,
    Id,
    Instructions,
    ItsExplanation,
    ItsFeedback,
    ItsPattern,
    ItsPrompt,
    ItsTarget,
    ItsText,
    ItsUnit,
    Key,
    Label,
    Locale,
    Name,
    Note,
    Page,
    Question,
    Reason,
    Reference,
    Reply,
    Rubric,
    StudentNumber,
    Tag,
    Text,
    Title,
    Value,
    InEnglish(&'static str),
}

impl From<&'static str> for Subject {
    fn from(words: &'static str) -> Self {
        Self::InEnglish(words)
    }
}

impl Subject {
    pub(super) fn empty(self) -> String {
        match self {
            Self::InEnglish(words) => return format!("{words} is empty."),
            Self::AccessCode => t!("The access code is empty."),
            Self::Address => t!("The address is empty."),
            Self::Answer => t!("The answer is empty."),
            Self::BandName => t!("A band's name is empty."),
            Self::Category => t!("The category is empty."),
            Self::Code => t!("The code is empty."),
            Self::GroupName => t!("A group's name is empty."),
            Self::Id => t!("The id is empty."),
            Self::ItsPattern => t!("Its pattern is empty."),
            Self::ItsPrompt => t!("Its prompt is empty."),
            Self::ItsTarget => t!("Its target is empty."),
            Self::ItsText => t!("Its text is empty."),
            Self::Key => t!("The key is empty."),
            Self::Label => t!("The label is empty."),
            Self::Name => t!("The name is empty."),
            Self::Note => t!("The note is empty."),
            Self::Question => t!("The question is empty."),
            Self::Reason => t!("The reason is empty."),
            Self::Reply => t!("The reply is empty."),
            Self::Tag => t!("A tag is empty."),
            Self::Title => t!("The title is empty."),
            Self::Value => t!("A value is empty."),
            _ => t!("The text is empty."),
        }
        .to_owned()
    }

    pub(super) fn longer_than(self, max_chars: usize) -> String {
        let max = number(max_chars);
        match self {
            Self::InEnglish(words) => format!("{words} is longer than the limit of {max} characters."),
            Self::AccessCode => t!("The access code is longer than the limit of {max} characters.", max),
            Self::Address => t!("The address is longer than the limit of {max} characters.", max),
            Self::Answer => t!("The answer is longer than the limit of {max} characters.", max),
            Self::Audience => t!("The audience is longer than the limit of {max} characters.", max),
            Self::BandName => t!("A band's name is longer than the limit of {max} characters.", max),
            Self::Category => t!("The category is longer than the limit of {max} characters.", max),
            Self::Code => t!("The code is longer than the limit of {max} characters.", max),
            Self::Comment => t!("The comment is longer than the limit of {max} characters.", max),
            Self::Explanation => t!("The explanation is longer than the limit of {max} characters.", max),
            Self::FamilyName => t!("The family name is longer than the limit of {max} characters.", max),
            Self::GroupName => t!("A group's name is longer than the limit of {max} characters.", max),
            Self::Id => t!("The id is longer than the limit of {max} characters.", max),
            Self::Instructions => t!("The instructions' text is longer than the limit of {max} characters.", max),
            Self::ItsExplanation => t!("Its explanation is longer than the limit of {max} characters.", max),
            Self::ItsFeedback => t!("Its feedback is longer than the limit of {max} characters.", max),
            Self::ItsPattern => t!("Its pattern is longer than the limit of {max} characters.", max),
            Self::ItsPrompt => t!("Its prompt is longer than the limit of {max} characters.", max),
            Self::ItsTarget => t!("Its target is longer than the limit of {max} characters.", max),
            Self::ItsText => t!("Its text is longer than the limit of {max} characters.", max),
            Self::ItsUnit => t!("Its unit is longer than the limit of {max} characters.", max),
            Self::Key => t!("The key is longer than the limit of {max} characters.", max),
            Self::Label => t!("The label is longer than the limit of {max} characters.", max),
            Self::Locale => t!("The locale is longer than the limit of {max} characters.", max),
            Self::Name => t!("The name is longer than the limit of {max} characters.", max),
            Self::Note => t!("The note is longer than the limit of {max} characters.", max),
            Self::Page => t!("The page is longer than the limit of {max} characters.", max),
            Self::Question => t!("The question is longer than the limit of {max} characters.", max),
            Self::Reason => t!("The reason is longer than the limit of {max} characters.", max),
            Self::Reference => t!("The reference is longer than the limit of {max} characters.", max),
            Self::Reply => t!("The reply is longer than the limit of {max} characters.", max),
            Self::Rubric => t!("The rubric is longer than the limit of {max} characters.", max),
            Self::StudentNumber => t!("The student number is longer than the limit of {max} characters.", max),
            Self::Tag => t!("A tag is longer than the limit of {max} characters.", max),
            Self::Text => t!("The text is longer than the limit of {max} characters.", max),
            Self::Title => t!("The title is longer than the limit of {max} characters.", max),
            Self::Value => t!("A value is longer than the limit of {max} characters.", max),
        }
    }
}
