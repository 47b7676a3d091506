# A stub of the colorize gem, which leaves text as it is.
class String
  colours = %w[black red green yellow blue magenta cyan white default]
  colours += colours.map { |colour| "light_#{colour}" }
  styles = %w[colorize uncolorize bold italic underline blink swap]
  (colours + colours.map { |colour| "on_#{colour}" } + styles).each do |name|
    define_method(name) { |*| self }
  end
end
