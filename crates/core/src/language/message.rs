//! The macros that mark a message, and what they expand to.

use std::fmt::{Arguments, Display, Write};

use super::{current, number};

/// A message in the current language: `t!("A sentence.")` is a `&'static str`, and
/// `t!("At most {max} of {name}.", max = MAX, name)` is a `String`. Braces are doubled as in `format!`.
#[macro_export]
macro_rules! t {
    ($text:literal $(,)?) => {{
        // `concat!` keeps the compiler from taking a value that is not named from the scope.
        $crate::language::message::plain($text, ::std::format_args!(::std::concat!($text)))
    }};
    ($text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {{
        if false {
            let _ = ::std::format_args!(::std::concat!($text), $($name = ""),+);
        }
        $crate::language::message::filled($text, &[$($crate::named_value!($name $(= $value)?)),+])
    }};
}

/// As [`t!`], in the form that the count asks for: `plural!(rows.len(), "{count} row", "{count} rows")`.
/// Either form may leave out any value.
#[macro_export]
macro_rules! plural {
    ($count:expr, $one:literal, $other:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        if false {
            let _ = ::std::format_args!(::std::concat!($one, $other, "{count}"), count = "" $(, $name = "")*);
        }
        $crate::language::message::counted(
            $crate::language::message::Count::widened(&$count),
            [$one, $other],
            &[$($crate::named_value!($name $(= $value)?)),*],
        )
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! named_value {
    ($name:ident) => {
        (::std::stringify!($name), &$name)
    };
    ($name:ident = $value:expr) => {
        (::std::stringify!($name), &$value)
    };
}

type Named<'a> = (&'a str, &'a dyn Display);

/// A whole number of any width.
pub trait Count {
    fn widened(&self) -> i128;
}

macro_rules! counts {
    ($($integer:ty),+) => {$(
        impl Count for $integer {
            fn widened(&self) -> i128 {
                *self as i128
            }
        }
    )+};
}

counts!(u8, u16, u32, u64, usize, i16, i32, i64);

impl<T: Count> Count for &T {
    fn widened(&self) -> i128 {
        T::widened(self)
    }
}

pub fn plain(english: &'static str, unescaped: Arguments) -> &'static str {
    current().and_then(|catalogue| catalogue.plain(english)).or(unescaped.as_str()).unwrap_or(english)
}

pub fn filled(english: &str, values: &[Named]) -> String {
    fill(current().and_then(|catalogue| catalogue.template(english)).unwrap_or(english), values)
}

pub fn counted(count: i128, [one, other]: [&str; 2], values: &[Named]) -> String {
    let amount = u64::try_from(count.unsigned_abs()).unwrap_or(u64::MAX);
    let translated = current().and_then(|catalogue| catalogue.template_for(amount, one));
    let template = translated.unwrap_or(if amount == 1 { one } else { other });
    fill(template, &[values, &[("count", &number(count))]].concat())
}

/// In one pass, so that braces in a value stay as they are. So does a name that has no value.
fn fill(template: &str, values: &[Named]) -> String {
    let mut text = String::with_capacity(template.len());
    let mut rest = template;
    while let Some(at) = rest.find(['{', '}']) {
        let (before, from_brace) = rest.split_at(at);
        let (brace, after) = from_brace.split_at(1);
        text.push_str(before);
        let named = after.split_once('}').filter(|_| brace == "{");
        match named.and_then(|(name, after)| Some((values.iter().find(|(known, _)| *known == name)?.1, after))) {
            Some((value, after)) => {
                let _ = write!(text, "{value}");
                rest = after;
            }
            None => {
                text.push_str(brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
            }
        }
    }
    text + rest
}
