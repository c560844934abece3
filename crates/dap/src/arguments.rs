//! [`Arguments`]: the fields of a request. One of the wrong type is an error that names it.

use anyhow::{Context, Result};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a Value);

impl<'a> Arguments<'a> {
    fn field<T>(self, name: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let given = self.0.get(name).filter(|value| !value.is_null());
        given.map(|value| read(value).with_context(|| format!("`{name}` must be {kind}"))).transpose()
    }

    /// An empty text counts as none, since that is what an editor sends for a box that was left blank.
    pub fn optional_text(self, name: &str) -> Result<Option<&'a str>> {
        Ok(self.field(name, "a string", Value::as_str)?.filter(|text| !text.trim().is_empty()))
    }

    pub fn text(self, name: &str) -> Result<&'a str> {
        self.optional_text(name)?.with_context(|| format!("`{name}` is missing"))
    }

    /// One string, or an array of them.
    pub fn texts(self, name: &str) -> Result<Vec<&'a str>> {
        let read = |value: &'a Value| match value {
            Value::Array(items) => items.iter().map(Value::as_str).collect(),
            value => Some(vec![value.as_str()?]),
        };
        let texts: Vec<&str> = self.field(name, "a string or an array of strings", read)?.unwrap_or_default();
        Ok(texts.into_iter().filter(|text| !text.trim().is_empty()).collect())
    }

    pub fn flag(self, name: &str) -> Result<bool> {
        Ok(self.field(name, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    /// 0 if it is absent.
    pub fn count(self, name: &str) -> Result<usize> {
        let read = |value: &Value| usize::try_from(u32::try_from(value.as_u64()?).ok()?).ok();
        Ok(self.field(name, "a whole number that is not negative", read)?.unwrap_or(0))
    }

    /// 0 if it is absent.
    pub fn offset(self, name: &str) -> Result<i64> {
        let read = |value: &Value| i32::try_from(value.as_i64()?).ok();
        Ok(self.field(name, "a whole number", read)?.unwrap_or(0).into())
    }

    pub fn list(self, name: &str) -> Result<impl Iterator<Item = Arguments<'a>>> {
        Ok(self.field(name, "an array", Value::as_array)?.into_iter().flatten().map(Arguments))
    }
}
