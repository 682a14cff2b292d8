use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use embedded_graphics::pixelcolor::BinaryColor;

use super::*;
use crate::Theme;
use crate::display::Patch;
use crate::save::tests::{Flash, after};
use crate::test_display::{TestDisplay, Unplugged};

type Display = TestDisplay<BinaryColor>;

const TEST_CARD: [Button; 2] = [Button::Up, Button::Select];

fn theme() -> Theme<BinaryColor> {
    Theme::mono(BinaryColor::Off, BinaryColor::On)
}

fn display(calls_left: Option<usize>) -> Display {
    let mut display = TestDisplay::new(Size::new(128, 64));
    (display.calls_left, display.is_on) = (calls_left, false);
    display
}

/// The clock and the buttons for each millisecond of three seconds.
fn session(presses: &[Button], start: u32) -> impl Iterator<Item = (u32, [bool; 5])> {
    (0..3000).map(move |time: u32| {
        let pressed = presses.get(time as usize / 100).filter(|_| time % 100 < 50);
        (
            start.wrapping_add(time),
            Button::ALL.map(|button| Some(&button) == pressed),
        )
    })
}

fn run(presses: &[Button], start: u32, calls_left: Option<usize>) -> Display {
    // Each call has an error of its own type, as in `sh1106`.
    let mut panel = Panel::new(display(calls_left), theme())
        .on_init(|display| display.init().map_err(drop))
        .on_patch(|display| display.call().map_err(|_| 1));
    let mut runner = Runner::new(&panel, 7);
    session(presses, start).for_each(|(now, held)| _ = runner.poll(&mut panel, now, held));
    panel.driver.display
}

/// Each call waits once, as for a transfer.
struct Slow(Display);

async fn wait_once() {
    let mut has_waited = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_waited, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

impl AsyncPanel for Slow {
    type Color = BinaryColor;
    type Error = Unplugged;

    fn size(&self) -> Size {
        self.0.size()
    }

    fn theme(&self) -> Theme<BinaryColor> {
        theme()
    }

    async fn init(&mut self) -> Result<(), Unplugged> {
        wait_once().await;
        self.0.init()
    }

    async fn show(&mut self, patch: Patch<'_, BinaryColor>) -> Result<(), Unplugged> {
        wait_once().await;
        patch.draw(&mut self.0)
    }
}

/// The test card through an async driver. The poll at `dropped_at` is abandoned half way.
fn run_async(calls_left: Option<usize>, dropped_at: Option<u32>) -> Display {
    let mut panel = Slow(display(calls_left));
    let mut runner = Runner::new(&panel, 7);
    for (now, held) in session(&TEST_CARD, 0) {
        let mut poll = pin!(runner.poll_async(&mut panel, now, held));
        while poll
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
            .is_pending()
            && dropped_at != Some(now)
        {}
    }
    panel.0
}

#[test]
fn a_display_that_fails_at_any_call_ends_up_right() {
    let healthy = run(&TEST_CARD, 0, None);
    assert!(healthy.pixels.iter().all(Option::is_some));
    // Start-up, two full redraws with their flushes, and the first checks of a quiet display.
    for calls in 0..21 {
        let display = run(&TEST_CARD, u32::MAX - 300, Some(calls));
        assert_eq!(display.calls_left, None, "call {calls} never came");
        assert!(display.pixels == healthy.pixels, "failure at call {calls}");
    }
}

#[test]
fn an_async_display_survives_any_failure_and_a_dropped_poll() {
    let healthy = run(&TEST_CARD, 0, None).pixels;
    for calls in 0..11 {
        let display = run_async(Some(calls), None);
        assert!(
            display.calls_left.is_none() && display.pixels == healthy,
            "failure at call {calls}"
        );
    }
    assert!((100..104).all(|time| run_async(None, Some(time)).pixels == healthy));
}

#[test]
fn a_still_picture_is_only_checked_and_a_failed_check_brings_it_back() {
    let (bus, is_plugged) = (RefCell::new(Vec::new()), Cell::new(true));
    let send = |message| {
        bus.borrow_mut().push(message);
        is_plugged.get().then_some(()).ok_or(Unplugged)
    };
    let mut panel = Panel::new(display(None), theme())
        .on_init(|_| send("init"))
        .on_frame(|_| send("flush"))
        .on_check(|_| send("check"));
    let mut runner = Runner::new(&panel, 7);
    let mut sent = |presses: &[Button], start| {
        session(presses, start).for_each(|(now, held)| _ = runner.poll(&mut panel, now, held));
        (
            bus.take(),
            std::mem::take(&mut panel.display_mut().pixels_sent),
        )
    };
    sent(&TEST_CARD, 0);
    assert_eq!(sent(&[], 3000), (vec!["check"; 6], 0));
    is_plugged.set(false);
    assert_eq!(sent(&[], 6000).0[..3], ["check", "init", "init"]);
    is_plugged.set(true);
    let (messages, pixels) = sent(&[], 9000);
    assert_eq!(
        (&messages[..3], pixels),
        (&["init", "flush", "check"][..], 128 * 64)
    );
}

#[test]
fn with_no_check_of_its_own_a_still_picture_is_never_flushed() {
    let flushes = Cell::new(0);
    let count = |_: &mut Display| {
        flushes.update(|count| count + 1);
        Ok::<_, ()>(())
    };
    let mut panel = Panel::new(display(None), theme()).on_frame(count);
    let mut runner = Runner::new(&panel, 7);
    session(&TEST_CARD, 0).for_each(|(now, held)| _ = runner.poll(&mut panel, now, held));
    assert!(flushes.take() > 0);
    panel.display_mut().pixels_sent = 0;
    session(&[], 3000).for_each(|(now, held)| _ = runner.poll(&mut panel, now, held));
    assert_eq!((flushes.get(), panel.display_mut().pixels_sent), (0, 6));
}

#[test]
fn the_timing_of_buttons_changes_the_maze() {
    let level = |start| run(&[Button::Down, Button::Select, Button::Select], start, None).pixels;
    assert!(level(0) == level(0));
    assert!(level(0) != level(20));
}

#[test]
fn quick_presses_on_a_slow_display_starve_no_row_and_flush_once_a_frame() {
    let display = TestDisplay::<BinaryColor>::new(Size::new(240, 240));
    let mut panel = Panel::new(display, theme()).on_frame(|display| {
        // Each flush must follow a whole picture.
        assert!(display.pixels.iter().all(Option::is_some) && display.pixels_sent >= 240 * 240);
        display.pixels.fill(None);
        display.pixels_sent = 0;
        display.calls_left = Some(usize::MAX);
        Ok::<(), ()>(())
    });
    let mut runner = Runner::new(&panel, 7);
    // A patch takes 40 ms, so the button is pressed many times in each frame.
    for now in (0..5000).step_by(40) {
        runner.poll(
            &mut panel,
            now,
            Button::ALL.map(|button| button == Button::Down && now % 120 == 0),
        );
    }
    assert!(panel.display_mut().calls_left.is_some(), "it never flushed");
}

#[test]
fn a_flash_that_fails_at_first_is_read_again_until_it_answers() {
    let mut flash = Flash::blank();
    flash.store().save(&after(5)).unwrap();
    flash.failing_reads = 0..20;
    let mut runner = Runner::new(&Slow(display(None)), 7);
    for _ in 0..3 * POLLS_BETWEEN_LOADS {
        runner.keep_progress(&mut flash.store());
    }
    assert_eq!(runner.app.progress(), &after(5));
}
