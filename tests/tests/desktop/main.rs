//! The simulator in a real window, under Xvfb, and in a real terminal, under tmux.

mod terminal;
mod window;
