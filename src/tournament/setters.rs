//! The methods by which a builder takes a setting.

/// Makes a method of each `name(value: Type) => field;`, which stores the value and returns the
/// builder. A field may be an `Option`, or anything else that the value converts into.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) => $($field:ident).+;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $value: $type) -> Self {
            self.$($field).+ = $value.into();
            self
        }
    )*};
}

pub(crate) use setters;
