//! The measures of an order that is to be printed in 3D, or cut.

use anyhow::{Result, anyhow};
use hedgerow_core::layout::AnyLayout;

use super::Order;
use super::settings::Format;
use crate::solid::{Form, Solid, Wishes};

impl Order {
    /// `None` unless that is what `format` and the settings ask for.
    pub(super) fn solid(&self, layout: AnyLayout<'_>, format: Format) -> Result<Option<Solid>> {
        let settings = &self.settings;
        let is_cut_svg = format == Format::Svg && settings.kerf.is_some();
        let form = Form::of(format).or(is_cut_svg.then_some(Form::Svg));
        let is_cut = matches!(form, Some(Form::Dxf | Form::Svg));
        let [for_stl, for_cutters] = ["is for an .stl file", "is for a .dxf or .svg file"];
        let faults = [
            (
                "wall-height",
                settings.wall_height.is_some() && form != Some(Form::Stl),
                for_stl,
            ),
            (
                "base-thickness",
                settings.base_thickness.is_some() && form != Some(Form::Stl),
                for_stl,
            ),
            ("kerf", settings.kerf.is_some() && !is_cut, for_cutters),
            (
                "solution",
                settings.solution == Some(true) && form.is_some(),
                "is for a picture, and not for a thing that is printed or cut",
            ),
        ];
        if let Some((option, _, fault)) = faults.into_iter().find(|fault| fault.1) {
            return Err(self.blame(option, anyhow!("--{option} {fault}")));
        }
        let wishes = Wishes {
            size: self.size(),
            wall_height: settings.wall_height,
            base: settings.base_thickness,
            kerf: settings.kerf.unwrap_or(0.0),
        };
        let solid = form.map(|form| Solid::new(layout, form, wishes));
        solid.transpose().map_err(|error| self.blame("", error))
    }
}
