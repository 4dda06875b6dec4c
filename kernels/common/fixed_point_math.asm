; Programs include this file to mix 4.4 and 8.8 values. The compiler writes that code itself, so it holds nothing.
