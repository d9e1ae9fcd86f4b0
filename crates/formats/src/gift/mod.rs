use crate::*;
pub fn read(_: &str) -> Result<Bank, Unreadable> {
    Err(Unreadable("This format cannot be read yet.".to_owned()))
}
pub fn write(_: &Export) -> Result<Written, Unwritable> {
    Err(Unwritable::because("this format cannot be written yet"))
}
pub fn recognises(_: &str) -> bool {
    false
}
