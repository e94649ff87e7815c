//! A link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};
use std::fmt::Write;

/// The light margin that readers need, in modules.
const QUIET_ZONE: i32 = 4;

pub struct Qr {
    /// The width and height in modules, margin included.
    pub side: i32,
    /// The dark modules as an SVG path.
    pub path: String,
}

impl Qr {
    /// `None` past the 2,953 bytes that the largest code holds.
    pub fn new(url: &str) -> Option<Self> {
        let code = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Low).ok()?;
        let mut path = String::new();
        for y in 0..code.size() {
            for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
                write!(path, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE).ok()?;
            }
        }
        Some(Self { side: code.size() + 2 * QUIET_ZONE, path })
    }

    /// A picture file, to print on a sign.
    pub fn svg(&self) -> String {
        let Self { side, path } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {side} {side}\" \
             shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0h{side}v{side}H0z\"/>\
             <path d=\"{path}\"/></svg>"
        )
    }
}
