use crate::*;
pub fn read(_: &str) -> Result<Bank, Unreadable> {
    Err(Unreadable("This format cannot be read yet.".to_owned()))
}
pub fn recognises(_: &str) -> bool {
    false
}
