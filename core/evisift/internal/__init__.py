"""What the services share. Nothing below this package is public: any release may change it."""
