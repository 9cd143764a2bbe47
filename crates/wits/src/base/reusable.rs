//! Copies that reuse the memory of what they overwrite, so that a snapshot stops allocating.

/// Declares a struct whose `clone_from` goes field by field, which a derived one does not.
macro_rules! reusable {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $scope:vis $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        $visibility struct $name { $($(#[$doc])* $scope $field: $type,)* }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, other: &Self) {
                $(Clone::clone_from(&mut self.$field, &other.$field);)*
            }
        }
    };
}

pub(crate) use reusable;
