//! A `Clone` whose `clone_from` reuses each field's memory, so that snapshots stop allocating.

/// Declares a struct whose `clone_from` goes field by field, which a derived one does not.
macro_rules! reusable {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident $(<$item:ident>)? { $($(#[$doc:meta])* $scope:vis $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        $visibility struct $name $(<$item>)? { $($(#[$doc])* $scope $field: $type,)* }

        impl $(<$item: Clone>)? Clone for $name $(<$item>)? {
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
