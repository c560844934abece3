//! The gallery's page. It has no script, and loads nothing but its pictures.

use media::model::Model;
use native::files::name;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use runner::html::escape;
use std::path::Path;

/// By this a later run knows that it may replace the page.
pub const START: &str = "<!doctype html>\n<!-- zxtower gallery -->\n";

const HEAD: &str = r#"<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gallery</title>
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { margin: 1.5rem }
h2 { font-size: 1.1rem; margin: 2rem 0 .7rem }
h2, figcaption, li, dt, dd { overflow-wrap: anywhere }
.pictures { display: grid; gap: 1.2rem; grid-template-columns: repeat(auto-fill, min(352px, 100%)) }
figure { margin: 0 }
img { display: block; width: 100%; height: auto; outline: 1px solid #8884 }
@media (min-resolution: 2dppx) { img { image-rendering: pixelated } }
figcaption { margin-top: .3rem }
small { display: block; opacity: .75 }
dt { font-weight: 600; margin-top: .6rem }
dd { white-space: pre-wrap; font-family: ui-monospace, monospace; font-size: .85rem; margin-left: 1.5rem }
</style>
<h1>Gallery</h1>
"#;

const IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
/// A listing may have hundreds of mistakes.
const MOST_REASON_LINES: usize = 6;

pub struct Picture {
    /// From the page, and with no character that is special in a URL.
    pub file: String,
    pub size: (usize, usize),
    /// The file that was taken from a zip.
    pub member: Option<String>,
    pub model: Model,
    pub notes: Vec<String>,
}

/// Each part is a list of pieces of HTML.
#[derive(Default)]
pub struct Page {
    /// With the name of each one's folder.
    figures: Vec<(String, String)>,
    failures: Vec<String>,
    others: Vec<String>,
}

/// Isolated, so that a name in a right-to-left script does not reorder what is around it.
fn text(text: &str) -> String {
    format!("<bdi>{}</bdi>", escape(text))
}

fn url(path: &Path) -> String {
    let parts = path.iter().map(|part| percent_encode(part.as_encoded_bytes(), IN_URL).to_string());
    parts.collect::<Vec<_>>().join("/")
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl Page {
    pub fn add_picture(&mut self, path: &Path, link: &Path, picture: &Picture) {
        let Picture { file, size: (width, height), member, model, notes } = picture;
        let title = name(Path::new(path.file_name().unwrap_or_default()));
        let details = member.iter().cloned().chain([model.to_string()]).chain(notes.iter().cloned());
        let details: String = details.map(|detail| format!("<small>{}</small>", text(&detail))).collect();
        let figure = format!(
            "<figure><img src=\"{file}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\" alt=\"{}\">\
             <figcaption><a href=\"{}\" download>{}</a>{details}</figcaption></figure>\n",
            escape(&title),
            url(link),
            text(&title)
        );
        self.figures.push((name(path.parent().unwrap_or(path)), figure));
    }

    pub fn add_failure(&mut self, path: &Path, reason: &str) {
        let lines: Vec<String> = reason.lines().take(MOST_REASON_LINES).map(escape).collect();
        self.failures.push(format!("<dt>{}</dt><dd>{}</dd>\n", text(&name(path)), lines.join("\n")));
    }

    pub fn add_other(&mut self, path: &Path) {
        self.others.push(format!("<li>{}</li>\n", text(&name(path))));
    }

    pub fn summary(&self) -> String {
        format!(
            "{}, {} with none, {}",
            counted(self.figures.len(), "screenshot"),
            counted(self.failures.len(), "file"),
            counted(self.others.len(), "other file")
        )
    }

    pub fn html(&mut self) -> String {
        let jump = if self.failures.is_empty() { "" } else { " <a href=\"#failures\">Why?</a>" };
        let mut html = format!("{START}{HEAD}<p>{}.{jump}</p>\n", self.summary());
        // A folder's files may come before and after those of the folders in it.
        self.figures.sort_by(|(one, _), (other, _)| Path::new(one).cmp(Path::new(other)));
        for figures in self.figures.chunk_by(|(one, _), (other, _)| one == other) {
            html += &format!("<h2>{}</h2>\n<div class=\"pictures\">\n", text(&figures[0].0));
            html.extend(figures.iter().map(|(_, figure)| figure.as_str()));
            html += "</div>\n";
        }
        if !self.failures.is_empty() {
            html +=
                &format!("<h2 id=\"failures\">No screenshot</h2>\n<dl>\n{}</dl>\n", self.failures.concat());
        }
        if !self.others.is_empty() {
            let list = self.others.concat();
            html += &format!(
                "<h2>Not programs</h2>\n<details><summary>Show</summary><ul>\n{list}</ul></details>\n"
            );
        }
        html + "</html>\n"
    }
}
