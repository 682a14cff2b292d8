//! The few symbols that mean the same in every file. A file must show what any other means.

/// Walls.
pub const SOLIDS: &str = "#%█▓■▇▉◼⬛🧱";
pub const FLOORS: &str = " \u{a0}\u{3000}.·•_-░□◻⬜";
/// A path that was drawn on the floor, unless they are the walls.
pub const TRAILS: &str = "*O+<>^V←↑→↓⇦⇧⇨⇩⇒➡";
/// What a drawing's level walls may be spelled with.
pub const DASHES: &str = "-‐‑‒–—―−=_";
/// A line of one of these may be a title's underline, or a fence round code.
pub const RULES: &str = "-=_~*`\"'";
