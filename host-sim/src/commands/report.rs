//! Named numbers, as a table or as JSON.

use anyhow::Result;
use serde_json::Value;

use crate::system::output;

pub fn print(rows: &[(&str, Value)], as_json: bool) -> Result<()> {
    let text = if as_json {
        let members: Vec<String> = rows
            .iter()
            .map(|(name, value)| format!("\"{name}\": {value}"))
            .collect();
        format!("{{{}}}\n", members.join(", "))
    } else {
        let row = |(name, value): &(&str, Value)| {
            let value = match value {
                Value::Null => "none".into(),
                Value::Array(items) => items
                    .iter()
                    .filter_map(Value::as_str)
                    .collect::<Vec<_>>()
                    .join(", "),
                _ => value.to_string(),
            };
            format!("{:<15} {value}\n", name.replace('_', " "))
        };
        rows.iter().map(row).collect()
    };
    output::to_stdout(|out| Ok(out.write_all(text.as_bytes())?))
}
