//! A robot's speeds, as lines of `key = value`.

use anyhow::Result;
use hedgerow_core::mouse::race::Robot;

use super::Lines;
use crate::fields;

type Field = fn(&mut Robot) -> &mut u16;

const KEYS: [(&str, Field); 12] = [
    ("cell_mm", |robot| &mut robot.cell_mm),
    ("base_speed", |robot| &mut robot.base_speed),
    ("straight_acceleration", |robot| {
        &mut robot.straight.acceleration
    }),
    ("straight_top_speed", |robot| &mut robot.straight.top_speed),
    ("diagonal_acceleration", |robot| {
        &mut robot.diagonal.acceleration
    }),
    ("diagonal_top_speed", |robot| &mut robot.diagonal.top_speed),
    ("turn45_ms", |robot| &mut robot.turn45_ms),
    ("turn90_ms", |robot| &mut robot.turn90_ms),
    ("turn135_ms", |robot| &mut robot.turn135_ms),
    ("turn180_ms", |robot| &mut robot.turn180_ms),
    ("v90_ms", |robot| &mut robot.v90_ms),
    ("spin_ms", |robot| &mut robot.spin_ms),
];

/// What the file leaves out is as in [`Robot::HALF_SIZE`].
pub fn read(mut lines: Lines) -> Result<Robot> {
    let folded = |key: &str| {
        key.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let (mut robot, mut has_begun) = (Robot::HALF_SIZE, false);
    while let Some(line) = lines.next()? {
        let text = fields::uncommented(line.text).trim_matches(fields::is_separator);
        let pair = text
            .split_once(['=', ':', ',', ';', '\t'])
            .or(text.rsplit_once(' '));
        let (key, value) = pair.unwrap_or((text, ""));
        let Some((name, field)) = KEYS.iter().find(|(name, _)| folded(name) == folded(key)) else {
            let is_title =
                !has_begun && !text.contains('=') && fields::whole(value.trim()).is_err();
            if text.is_empty() || is_title {
                continue;
            }
            return Err(line.error_at(
                key,
                format_args!("expected one of {}", KEYS.map(|(name, _)| name).join(", ")),
            ));
        };
        let value = value.trim_matches(fields::is_separator);
        let number = fields::whole(value)
            .ok()
            .and_then(|number| u16::try_from(number).ok())
            .filter(|&number| number > 0);
        *field(&mut robot) = number.ok_or_else(|| line.error_at(value, format_args!("`{name}` is a whole number from 1 to 65535, in millimetres and seconds or in milliseconds")))?;
        has_begun = true;
    }
    if !has_begun {
        return Err(lines.error("the file has no setting, such as `base_speed = 420`"));
    }
    if robot.base_speed > robot.straight.top_speed.min(robot.diagonal.top_speed) {
        return Err(lines.error("`base_speed` is above a top speed: raise `straight_top_speed` and `diagonal_top_speed` too"));
    }
    Ok(robot)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn robot(file: &'static str) -> Result<Robot, String> {
        read(Lines::new("robot", Cursor::new(file))).map_err(|error| error.to_string())
    }

    #[test]
    fn keys_are_read_however_spelled_and_faults_name_their_line() {
        let mut expected = Robot::HALF_SIZE;
        (expected.cell_mm, expected.straight.top_speed) = (180, 3000);
        for file in [
            "cell_mm = 180\nstraight_top_speed = 3000 # mm/s\n",
            "My mouse\r\n\r\nCell MM: 180\r\nStraight-Top-Speed\t3000.0\r\n",
            "key,value,\n\"cell_mm\",180,\n,,\nstraightTopSpeed;3000\n",
            "{\n  \"cell_mm\": 180,\n  \"straight_top_speed\": 3000\n}\n",
        ] {
            assert_eq!(robot(file), Ok(expected), "{file}");
        }
        assert!(
            robot("cell_mm = 90\nspeed = 3\n")
                .unwrap_err()
                .contains("line 2, column 1: expected one of")
        );
        assert!(
            robot("base_speed = 0.42\n")
                .unwrap_err()
                .contains("line 1, column 14: `base_speed` is a whole number")
        );
    }
}
