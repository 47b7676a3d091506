# Ruby loads this before a student's program. It skips pauses, and shows output at once.
$stdout.sync = true
autoload :Set, "set" # as Ruby has done since 3.2

module Kernel
  def sleep(_seconds = nil)
    0
  end
  module_function :sleep
end
