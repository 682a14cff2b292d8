//! The simulator in a terminal.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, bail};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, execute, queue, terminal};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use hedgerow_firmware::{App, Button};

use super::{glyphs::Mosaic, keyboard::Keyboard, save_file::SaveFile};
use crate::simulator::device::FRAME_TIME;
use crate::simulator::frame::Frame;
use crate::simulator::model::{self, Model};

const HELP: &str = "Buttons: arrows and Enter. Q quits";

/// Runs until the user quits or a signal asks the program to end.
pub fn run(
    display: Option<Model>,
    controls: hedgerow_firmware::Controls,
    seed: u64,
    save: &SaveFile,
) -> Result<()> {
    let (model, mosaic) = choose(display, room(terminal::size()?))?;
    let mut device = save.device(model, controls, seed);
    let stop = stop_on_signals()?;
    let _raw_mode = RawMode::enter()?;
    let (mut shown, mut keyboard) = (None, Keyboard::default());
    while !stop.load(Ordering::Relaxed) {
        let deadline = Instant::now() + FRAME_TIME;
        keyboard.let_go_if_quiet(&mut device);
        device.advance(App::FRAME_MS);
        save.update(&mut device)?;
        show(device.frame(), shown.as_ref(), mosaic)?;
        shown = Some(device.frame().clone());
        while event::poll(deadline.saturating_duration_since(Instant::now()))? {
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if quits(key) => return Ok(()),
                Event::Key(key) => button(key.code)
                    .into_iter()
                    .for_each(|button| keyboard.strike(button, &mut device)),
                Event::Resize(..) => shown = None,
                _ => {}
            }
        }
    }
    Ok(())
}

/// The columns and rows left for the picture, above the line of help.
fn room((columns, rows): (u16, u16)) -> Size {
    Size::new(columns.into(), rows.saturating_sub(1).into())
}

/// By default, a colour display that fills a large terminal, or the OLED in a small one.
fn choose(display: Option<Model>, room: Size) -> Result<(Model, Mosaic)> {
    let fits = |needed: Size| needed.component_max(room) == room;
    let model = display.unwrap_or(if fits(Mosaic::HalfBlocks.size_of(Model::OLED.size)) {
        Model::new(Size::new(room.width, room.height * 2), model::Colors::Full)
    } else {
        Model::OLED
    });
    let in_blocks =
        model.colors != model::Colors::Mono || fits(Mosaic::HalfBlocks.size_of(model.size));
    let mosaic = if in_blocks {
        Mosaic::HalfBlocks
    } else {
        Mosaic::Braille
    };
    let needed = mosaic.size_of(model.size);
    if !fits(needed) {
        bail!(
            "this display needs a terminal of {} columns and {} rows, and this one has {} and {}; \
             enlarge it, or choose a smaller --display",
            needed.width,
            needed.height + 1,
            room.width,
            room.height + 1,
        );
    }
    Ok((model, mosaic))
}

fn quits(key: KeyEvent) -> bool {
    let interrupt = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    interrupt || matches!(key.code, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
}

fn button(key: KeyCode) -> Option<Button> {
    Some(match key {
        KeyCode::Up | KeyCode::Char('w' | 'W') => Button::Up,
        KeyCode::Down | KeyCode::Char('s' | 'S') => Button::Down,
        KeyCode::Left | KeyCode::Char('a' | 'A') => Button::Left,
        KeyCode::Right | KeyCode::Char('d' | 'D') => Button::Right,
        KeyCode::Enter | KeyCode::Char(' ') => Button::Select,
        _ => return None,
    })
}

/// Writes the characters in which `frame` differs from what is `shown`.
fn show(frame: &Frame, shown: Option<&Frame>, mosaic: Mosaic) -> Result<()> {
    let rgb = |color: Rgb888| Color::Rgb {
        r: color.r(),
        g: color.g(),
        b: color.b(),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let size = mosaic.size_of(frame.size());
    if shown.is_none() {
        let clear = terminal::Clear(terminal::ClearType::All);
        queue!(
            out,
            ResetColor,
            clear,
            cursor::MoveTo(0, size.height as u16),
            Print(HELP)
        )?;
    }
    for place in Rectangle::new(Point::zero(), size).points() {
        let glyph = mosaic.glyph(frame, place);
        if shown.is_none_or(|shown| mosaic.glyph(shown, place) != glyph) {
            let colors = Colors::new(rgb(glyph.foreground), rgb(glyph.background));
            queue!(
                out,
                cursor::MoveTo(place.x as u16, place.y as u16),
                SetColors(colors),
                Print(glyph.character)
            )?;
        }
    }
    Ok(out.flush()?)
}

/// A flag that is set by the signals that would otherwise end the program in raw mode.
fn stop_on_signals() -> Result<Arc<AtomicBool>> {
    let stop = Arc::default();
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stop))?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}

/// Holds the terminal in raw mode on its alternate screen, and restores it when dropped.
struct RawMode;

impl RawMode {
    fn enter() -> Result<Self> {
        // A panic's message would vanish with the alternate screen, so leave that first.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let raw_mode = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(raw_mode)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: they mean that the terminal has gone.
fn restore() {
    execute!(
        io::stdout(),
        ResetColor,
        cursor::Show,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen
    )
    .ok();
    terminal::disable_raw_mode().ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_display_suits_the_terminal() {
        assert_eq!(
            choose(None, room((80, 24))).unwrap(),
            (Model::OLED, Mosaic::Braille)
        );
        let filled = (
            Model::new(Size::new(160, 98), model::Colors::Full),
            Mosaic::HalfBlocks,
        );
        assert_eq!(choose(None, room((160, 50))).unwrap(), filled);
        let error = choose(Some(Model::TFT), room((80, 24)))
            .unwrap_err()
            .to_string();
        assert!(error.contains("240 columns and 121 rows"), "{error}");
    }
}
