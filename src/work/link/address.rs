//! Where links point, and the HTML that embeds one.

use chancelab_core::msg;
use chancelab_core::text::Message;

/// The web address of a copy of the app, without a fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

impl Address {
    /// Accepts only http and https, so that no link or snippet can hold a script. The query is
    /// kept, since course sites put a file's access key there.
    pub fn parse(typed: &str) -> Option<Self> {
        let address = typed.trim().split('#').next()?;
        let (scheme, rest) = address.split_once("://")?;
        let host = rest.split(['/', '?']).next()?;
        let is_web = ["http", "https"].iter().any(|web| web.eq_ignore_ascii_case(scheme));
        let is_unsafe = |letter: char| letter.is_control() || "\"<>\\".contains(letter);
        let has_host = !host.is_empty() && !host.contains([' ', '@']);
        (is_web && has_host && !rest.contains(is_unsafe)).then(|| Self(address.replace(' ', "%20")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it works on this computer alone.
    pub fn is_local(&self) -> bool {
        let rest = self.0.split_once("://").map_or("", |(_, rest)| rest);
        rest.starts_with("[::1]")
            || matches!(rest.split([':', '/', '?']).next(), Some("localhost" | "127.0.0.1"))
    }

    /// Why no link can start with it, and what to do instead.
    pub fn fault(&self) -> Option<Message> {
        let (path, query) = self.0.split_once('?').unwrap_or((&self.0, ""));
        let mut names = query.split('&').filter_map(|pair| Some(pair.split_once('=')?.0));
        if names.any(|name| name.to_ascii_lowercase().ends_with("token")) {
            Some(msg!("share-address-token"))
        } else {
            path.ends_with("/view.php").then(|| msg!("share-address-view"))
        }
    }

    /// Whether it is a file in a Canvas course, whose pages drop what follows `#` in a link to one.
    pub fn is_canvas_file(&self) -> bool {
        let parts: Vec<_> = self.0.split('/').collect();
        parts.windows(3).any(|parts| parts[0] == "courses" && parts[2] == "files")
    }

    /// The address of another file in the same folder.
    pub fn beside(&self, name: &str) -> String {
        let path = self.0.split('?').next().unwrap_or_default();
        let folder =
            path.rsplit_once('/').filter(|_| path.ends_with(".html") || path.ends_with('/'));
        format!("{}/{name}", folder.map_or(path, |(folder, _)| folder))
    }
}

/// An `<iframe>` that shows `url`, with only the attributes that course sites keep.
pub fn snippet(url: &str, title: &str, height: u32) -> String {
    format!(
        "<iframe src=\"{}\" title=\"{}\" width=\"100%\" height=\"{height}\" style=\"border: 0\" \
         allow=\"clipboard-write\" data-chancelab></iframe>",
        escaped(url),
        escaped(title),
    )
}

/// For HTML or XML, as text or in an attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}
