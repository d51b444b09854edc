//! Groups of numbers whose ranges and defaults are stated once, for the bank, the project and the editor.

use crate::field::{Field, OutOfRange};

/// A struct of numbers that each have a [`Field`], so that files, checks and knobs can loop over them.
pub trait Parameters: Copy + Default + PartialEq {
    /// The group's fields. A bank file knows them by their places in this list, so a new one goes last.
    const FIELDS: &[Field];

    /// The group's values, in the order of [`Self::FIELDS`].
    fn values(&self) -> impl AsRef<[f32]>;

    /// The group's values for changing, in the order of [`Self::FIELDS`].
    fn values_mut(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]>;

    /// Pairs each field with its value.
    fn fields(&mut self) -> impl Iterator<Item = (Field, &mut f32)> {
        Self::FIELDS.iter().copied().zip(self.values_mut())
    }

    /// Refuses the first value that is outside its field's range.
    fn check_ranges(&self) -> Result<(), OutOfRange> {
        check_ranges(Self::FIELDS, self.values().as_ref())
    }
}

/// The body of [`Parameters::check_ranges`]. It is not generic, so the browser player has one copy for all groups.
fn check_ranges(fields: &[Field], values: &[f32]) -> Result<(), OutOfRange> {
    for (field, &value) in fields.iter().zip(values) {
        field.check(value)?;
    }
    Ok(())
}

/// Declares a struct of `f32` members, and implements `Default` and [`Parameters`] for it.
///
/// A line `member: CONSTANT = field;` gives the struct a `member`, and an associated `CONSTANT` with its [`Field`].
/// Members that are not numbers follow in an `and` block, as `member: Type = default;`.
macro_rules! parameters {
    (
        $(#[$doc:meta])*
        pub struct $group:ident {
            $($(#[$member_doc:meta])* $member:ident: $constant:ident = $field:expr;)+
        }
        $(and {
            $($(#[$other_doc:meta])* $other:ident: $other_type:ty = $other_default:expr;)+
        })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $group {
            $($(#[$member_doc])* pub $member: f32,)+
            $($($(#[$other_doc])* pub $other: $other_type,)+)?
        }

        impl $group {
            $(pub const $constant: $crate::field::Field = $field;)+
        }

        impl Default for $group {
            #[inline]
            fn default() -> Self {
                Self { $($member: Self::$constant.default,)+ $($($other: $other_default,)+)? }
            }
        }

        $crate::parameters::impl_parameters!($group { $($member: $constant),+ });
    };
}

/// Implements [`Parameters`] for a struct, from its `f32` members and the constants that hold their fields.
macro_rules! impl_parameters {
    ($group:ident { $($member:ident: $constant:ident),+ }) => {
        impl $crate::parameters::Parameters for $group {
            const FIELDS: &[$crate::field::Field] = &[$(Self::$constant),+];

            #[inline]
            fn values(&self) -> impl AsRef<[f32]> {
                [$(self.$member),+]
            }

            #[inline]
            fn values_mut(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]> {
                [$(&mut self.$member),+]
            }
        }
    };
}

pub(crate) use {impl_parameters, parameters};
