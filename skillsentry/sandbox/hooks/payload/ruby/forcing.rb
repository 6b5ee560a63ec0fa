# What rewritten code calls. The program runs once for each pass, in a process of its own.

module Rt__
  MADE_UP = 'tbd0'
  MOST_VISITS = 200
  MOST_ROUNDS = 8
  Frame = Struct.new(:path, :line, :spots)
  Overrun = Class.new(Exception) # ends the loop or the recursion around a statement
  Raised = Class.new(StandardError) { attr_accessor :place }

  @visits = Hash.new(0)

  class << self
    def frames = Thread.current[:rt_frames] ||= []
    def stand(path, line) = note("S[[#{path},#{line}]]")
    def pass_over(*, **) = nil

    def at(path, line, column)
      raise Overrun if (@visits[[path, line, column]] += 1) > MOST_VISITS

      frames << Frame.new(path, line, [[path, line, column]])
      stand(path, line)
    end

    def side(path, line, column) = frames.last&.spots&.push([path, line, column])

    def failed(error)
      frames.last.spots.clear
      note(%(H["survived",#{quoted(error.class.to_s)},#{quoted(error.message[0, 200])}]))
    end

    def done
      report(frames.pop)
      stand(frames.last.path, frames.last.line) if frames.last
    end

    def report(frame)
      frame.spots.each { |path, line, column| note("G[#{path},[[#{line},#{column}]]]") }
    end

    def test(mask, path, line, text, value)
      wanted = mask[@round < mask.size ? @round : 1 + (@round - 1) % (mask.size - 1)]
      return value if wanted == 'n' || (wanted == 't') == !!value

      stand(path, line)
      note(text)
      MADE_UP.dup if wanted == 't'
    end

    def label(*decision, labels) = ->(value) { test(*decision, labels.any? { _1 === value }) }
    def handler(*decision) = Module.new { define_singleton_method(:===) { |error| Raised === error && error.place == decision } }
    def raise_for(*decision) = test(*decision, false) && raise(Raised.new(MADE_UP).tap { _1.place = decision })

    def round(loop, value)
      count = @visits[loop] += 1
      @visits[loop] = 0 unless (value = count <= MOST_ROUNDS && (value || (count == 1 && @round.positive?)))
      value
    end

    def items(given)
      return given if @round.zero? || !(given.nil? || given == [] || given == {})

      given == {} ? { MADE_UP => MADE_UP.dup } : [MADE_UP.dup]
    end

    def call_each_method
      ObjectSpace.each_object(Module).to_a.each do |owner|
        (owner.instance_methods(false) + owner.private_instance_methods(false)).each do |name|
          method = owner.instance_method(name)
          call(owner, method) if method.source_location && own?(method.source_location[0])
        end
      end
    end

    def call(owner, method)
      receiver = owner.singleton_class? ? owner.attached_object : (owner.is_a?(Class) ? owner : Object).allocate
      start = receiver.method(:initialize) unless owner.singleton_class?
      [start, method.bind(receiver)].compact.each do |bound|
        wanted = bound.parameters.group_by(&:first)
        bound.call(*wanted.fetch(:req, []).map { MADE_UP.dup }, **wanted.fetch(:keyreq, []).to_h { [_2, MADE_UP.dup] }) {}
      end
    rescue Exception
      nil
    end

    def start
      @round = ENV['RUNTIME_ROUND'].to_i
      TracePoint.trace(:script_compiled) do |point|
        path = point.instruction_sequence.path
        next if point.eval_script || path == '-e' || own?(path) || path.start_with?('/usr/', '<')

        note(%(H["gap",#{quoted(File.basename(path))},"Ruby that is not in the package was loaded"]))
      end
      return if ENV['RUNTIME_ROUND'] || !own?($PROGRAM_NAME)

      ENV['RUNTIME_ROUNDS'].to_i.times do |round|
        ENV['RUNTIME_ROUND'] = (@round = round).to_s
        return at_exit { call_each_method } unless (child = fork)

        Process.wait(child)
      end
      exit!(0)
    end
  end
end

Rt__.start
