//! `--script`: key presses and waits, on simulated time.

use std::str::FromStr;

use anyhow::Result;
use embedded_graphics::geometry::Point;
use hedgerow_firmware::{App, Button};

use crate::simulator::device::Device;

/// The time that a key takes, as if a quick finger pressed it.
const KEY_MS: u32 = 100;
const LONGEST_MS: u64 = 60 * 60 * 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script(Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    action: Action,
    milliseconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Wait,
    Press(Button),
    /// For the whole step.
    Hold(Button),
    Tap(Point),
}

impl Script {
    pub fn wait(milliseconds: u32) -> Self {
        Self(vec![Step {
            action: Action::Wait,
            milliseconds,
        }])
    }

    /// Runs the script, and lets `watch` see the device after each frame.
    pub fn run(
        &self,
        device: &mut Device,
        mut watch: impl FnMut(&mut Device) -> Result<()>,
    ) -> Result<()> {
        for step in &self.0 {
            match step.action {
                Action::Wait => {}
                Action::Press(button) => device.app.press(button),
                Action::Hold(button) => device.app.hold(button),
                Action::Tap(place) => {
                    device.app.touch(Some(place));
                    device.app.touch(None);
                }
            }
            let end = device.now_ms() + step.milliseconds;
            while device.now_ms() < end {
                device.advance(App::FRAME_MS.min(end - device.now_ms()));
                watch(device)?;
            }
            if let Action::Hold(button) = step.action {
                device.app.release(button);
            }
        }
        Ok(())
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text
            .split([',', ';', '\n'])
            .map(str::trim)
            .filter(|word| !word.is_empty());
        let steps = words.zip(1..).map(|(word, number)| {
            parse_step(&word.to_lowercase()).ok_or_else(|| {
                format!(
                    "step {number} is `{word}`; expected up, down, left, right, select, wait:MS, hold:BUTTON:MS or tap:X:Y"
                )
            })
        });
        let steps = steps.collect::<Result<Vec<_>, _>>()?;
        if steps
            .iter()
            .map(|step| u64::from(step.milliseconds))
            .sum::<u64>()
            > LONGEST_MS
        {
            return Err("a script may last one hour at most".into());
        }
        Ok(Self(steps))
    }
}

fn parse_step(word: &str) -> Option<Step> {
    let button = |name: &str| {
        let names = ["up", "down", "left", "right", "select"];
        Some(Button::ALL[names.iter().position(|known| *known == name)?])
    };
    let parts: Vec<_> = word.split(':').map(str::trim).collect();
    let (action, milliseconds) = match parts[..] {
        ["wait", time] => (Action::Wait, time.parse().ok()?),
        ["hold", name, time] => (Action::Hold(button(name)?), time.parse().ok()?),
        ["tap", x, y] => {
            let place = Point::new(x.parse().ok()?, y.parse().ok()?);
            (Action::Tap(place), KEY_MS)
        }
        [name] => (Action::Press(button(name)?), KEY_MS),
        _ => return None,
    };
    Some(Step {
        action,
        milliseconds,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_line_ends_and_a_trailing_comma_change_nothing() {
        let clean: Script = "down,select,wait:500".parse().unwrap();
        assert_eq!(clean.0.len(), 3);
        assert_eq!(" Down;\r\nSELECT , Wait: 500,".parse(), Ok(clean));
    }

    #[test]
    fn errors_name_the_step() {
        for (script, cause) in [
            ("up,jump", "step 2 is `jump`"),
            ("hold:up", "step 1 is `hold:up`"),
            ("wait:-5", "step 1 is `wait:-5`"),
            ("wait:3600000,up", "one hour"),
        ] {
            assert!(
                script.parse::<Script>().unwrap_err().contains(cause),
                "{script}"
            );
        }
    }
}
