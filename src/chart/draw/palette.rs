//! The charts' colours. Experimental is blue and theoretical orange, which colour-blind readers
//! can tell apart, and nothing else uses those two.

use crate::Ink;
use plotters::style::{Color, RGBAColor};

pub struct Palette {
    pub(super) paper: RGBAColor,
    pub(super) text: RGBAColor,
    pub(super) muted: RGBAColor,
    pub(super) grid: RGBAColor,
    experimental: RGBAColor,
    theoretical: RGBAColor,
    others: [u32; 8],
}

const fn colour(rgb: u32) -> RGBAColor {
    let [_, red, green, blue] = rgb.to_be_bytes();
    RGBAColor(red, green, blue, 1.0)
}

impl Palette {
    pub const LIGHT: Self = Self {
        paper: colour(0xffffff),
        text: colour(0x1d2430),
        muted: colour(0x566070),
        grid: colour(0xe6e8ec),
        experimental: colour(0x4a90c9),
        theoretical: colour(0xb8480a),
        others: [0x3b3f9e, 0xb58500, 0x00845f, 0xd1358f, 0x11151c, 0x0b98a8, 0x7a4420, 0x6f9410],
    };
    pub const DARK: Self = Self {
        paper: colour(0x1c222b),
        text: colour(0xe8ebf0),
        muted: colour(0xa7b0be),
        grid: colour(0x323a47),
        experimental: colour(0x4a8cc4),
        theoretical: colour(0xffa45c),
        others: [0xa9adff, 0xe6d44f, 0x2fb58c, 0xf26bb5, 0xf4f6f9, 0x5fe3f0, 0xb98a62, 0x9bd13c],
    };

    pub(super) fn of(&self, ink: Ink) -> RGBAColor {
        match ink {
            Ink::Experimental => self.experimental,
            Ink::Theoretical => self.theoretical,
            Ink::Nth(nth) => colour(self.others[usize::from(nth) % self.others.len()]),
            Ink::Neutral => self.text,
        }
    }

    /// An ink thinned towards the paper. It is opaque, so that neighbouring cells show no seam.
    pub(super) fn tint(&self, ink: Ink, strength: f64) -> RGBAColor {
        let ((red, green, blue), paper) = (self.of(ink).rgb(), self.paper);
        let mix = |ink: u8, paper: u8| {
            (f64::from(ink) * strength + f64::from(paper) * (1.0 - strength)) as u8
        };
        RGBAColor(mix(red, paper.0), mix(green, paper.1), mix(blue, paper.2), 1.0)
    }
}
