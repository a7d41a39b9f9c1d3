//! Inlay hints in the protocol's terms, and the settings that turn them on and off.

use carbon_ide::{Hint, HintKind};
use ls_types::{InlayHint, InlayHintKind, InlayHintLabel, Range};
use serde::Deserialize;

use crate::snapshot::Snapshot;

#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HintSettings {
    values: bool,
    ranges: bool,
    conversions: bool,
    parameter_names: bool,
}

impl Default for HintSettings {
    fn default() -> Self {
        HintSettings { values: true, ranges: false, conversions: true, parameter_names: true }
    }
}

impl HintSettings {
    fn kinds(self) -> Vec<HintKind> {
        let kinds = [
            self.values.then_some(HintKind::Value),
            self.ranges.then_some(HintKind::Range),
            self.conversions.then_some(HintKind::Conversion),
            self.parameter_names.then_some(HintKind::ParameterName),
        ];
        kinds.into_iter().flatten().collect()
    }
}

pub fn inlay_hints(snapshot: &Snapshot, range: Range, settings: HintSettings) -> Vec<InlayHint> {
    let in_file = |(file, range)| carbon_ide::inlay_hints(&snapshot.db, file, range, &settings.kinds());
    let convert = |Hint { offset, kind, label }| InlayHint {
        position: snapshot.text.position(offset),
        label: InlayHintLabel::String(label),
        kind: match kind {
            HintKind::Conversion => Some(InlayHintKind::TYPE),
            HintKind::ParameterName => Some(InlayHintKind::PARAMETER),
            HintKind::Value | HintKind::Range => None,
        },
        padding_left: Some(kind != HintKind::ParameterName),
        padding_right: Some(kind == HintKind::ParameterName),
        text_edits: None,
        tooltip: None,
        data: None,
    };
    snapshot.parts_of(range).flat_map(in_file).map(convert).collect()
}
