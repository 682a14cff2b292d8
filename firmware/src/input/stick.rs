//! An analogue stick as four buttons.

use super::Button;

/// Turns the two readings of an analogue stick into the buttons that a [`Runner`](crate::Runner) takes.
///
/// A direction is held from half of the stick's travel, and let go at under a third, so a noisy
/// reading does not chatter. Only one is held at a time.
///
/// ```
/// use hedgerow_firmware::Stick;
///
/// let mut stick = Stick::new(4095);
/// assert_eq!(stick.held(2100, 1990, false), [false; 5]);
/// assert_eq!(stick.held(4000, 1500, false), [false, false, false, true, false]);
/// ```
#[derive(Clone, Debug)]
pub struct Stick {
    highest: u16,
    direction: Option<Button>,
}

impl Stick {
    /// A stick that reads from 0 at the left and the top, to `highest` at the right and the bottom.
    pub const fn new(highest: u16) -> Self {
        Self {
            highest,
            direction: None,
        }
    }

    /// Which buttons are down, in the order of [`Button::ALL`]. Pushing the stick in is Select.
    pub fn held(&mut self, x: u16, y: u16, is_pushed_in: bool) -> [bool; 5] {
        let travel = i32::from(self.highest);
        let [right, down] = [x, y].map(|reading| 2 * i32::from(reading) - travel);
        let leans = [-down, down, -right, right];
        // The direction that is held has a start, on the middle and on a diagonal alike.
        let scores = Button::ALL.into_iter().zip(leans).map(|(button, lean)| {
            let is_held = self.direction == Some(button);
            (lean + if is_held { travel / 5 } else { 0 }, button)
        });
        self.direction = scores
            .filter(|&(score, _)| score > travel / 2)
            .max_by_key(|&(score, _)| score)
            .map(|(_, button)| button);
        Button::ALL.map(|button| match button {
            Button::Select => is_pushed_in,
            _ => self.direction == Some(button),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_makes_no_second_press_at_the_threshold_or_on_a_diagonal() {
        for (x, y) in [(3072, 2048), (2048, 1024), (3900, 3900), (200, 3900)] {
            let mut stick = Stick::new(4095);
            let noise = (0..200).map(|nth| [nth * 37 % 201, nth * 53 % 201]);
            let mut states: Vec<_> = noise
                .map(|[across, down]| stick.held(x + across - 100, y + down - 100, false))
                .skip_while(|held| !held.contains(&true))
                .collect();
            states.dedup();
            assert_eq!(states.len(), 1, "at {x}, {y}");
            assert_eq!(stick.held(2400, 1700, false), [false; 5]);
        }
    }
}
