//! Why a build failed, and notes for submitting.
