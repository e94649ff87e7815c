//! The report as its reader sees it.

use super::pictures::source;
use crate::project::{Picture, Report};
use crate::report::{Chapter, Document};
use crate::text::Message;
use crate::web::figure::{Printed, blocks_under};
use yew::prelude::*;

/// With vector charts and no buttons. It is always in the page, so the browser's own Print works.
pub fn printed(document: &Document, report: &Report, on_screen: bool) -> Html {
    html! {
        <div class={classes!("sheet", "on-paper", (!on_screen).then_some("paper-only"))}>
            <Printed>{ finished(document, report) }</Printed>
        </div>
    }
}

pub fn finished(document: &Document, report: &Report) -> Html {
    html! {
        <article>
            <header class="title-page">
                <h2>{ document.title.to_string() }</h2>
                for line in &document.byline { <p>{ line }</p> }
            </header>
            for one in &document.chapters { { chapter(one, report) } }
        </article>
    }
}

fn chapter(chapter: &Chapter, report: &Report) -> Html {
    html! {
        <section key={chapter.section as usize}>
            <h2>{ chapter.heading.to_string() }</h2>
            if let Some(missing) = &chapter.missing {
                <p class="missing">{ missing.to_string() }</p>
            }
            if !chapter.blocks.is_empty() { { blocks_under(2, &chapter.blocks) } }
            for words in &chapter.paragraphs { <p class="own-words">{ words }</p> }
            for (place, caption) in &chapter.pictures {
                { picture(&report.pictures[*place], caption) }
            }
        </section>
    }
}

pub fn picture(picture: &Picture, caption: &Message) -> Html {
    let caption = caption.to_string();
    html! {
        <figure class="photo">
            <figcaption><span class="title">{ &caption }</span></figcaption>
            <img src={source(picture)} alt={caption}
                width={picture.width.to_string()} height={picture.height.to_string()} />
        </figure>
    }
}
