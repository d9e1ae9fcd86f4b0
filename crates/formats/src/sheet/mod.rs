use crate::*;
pub fn read_text(_: &str) -> Result<Bank, Unreadable> {
    Err(Unreadable("This format cannot be read yet.".to_owned()))
}
pub fn read_workbook(_: &[u8]) -> Result<Bank, Unreadable> {
    Err(Unreadable("This format cannot be read yet.".to_owned()))
}
pub fn write_csv(_: &Export) -> Result<Written, Unwritable> {
    Err(Unwritable::because("this format cannot be written yet"))
}
pub fn write_workbook(_: &Export) -> Result<Written, Unwritable> {
    Err(Unwritable::because("this format cannot be written yet"))
}
pub fn recognises(_: &str) -> bool {
    false
}
pub fn is_workbook(_: &[u8]) -> bool {
    false
}
