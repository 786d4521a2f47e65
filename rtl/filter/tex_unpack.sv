// One cached word to four channels: 24-bit fractions, Q1.22, or binary32. Each half of a wide texel
// shows in both pairs of channels. A channel that the format lacks is zero. Latency 1.
module tex_unpack
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic             clk_i,
    input  logic             enable_i,
    input  format_e          decoded_i,
    input  logic             srgb_i,
    input  logic [31:0]      word_i,
    output logic [3:0][31:0] channels_o
);

  // Which byte each channel of an 8-bit format is, as {present, byte}.
  function automatic logic [2:0] byte_of(int channel);
    case (decoded_i)
      FmtBgra8, FmtBgra8Snorm: return {1'b1, channel % 2 == 0 ? 2'(2 - channel) : 2'(channel)};
      FmtRgbx8: return {channel < 3, 2'(channel)};
      FmtRg8, FmtRg8Snorm: return {channel < 2, 2'(channel)};
      FmtR8, FmtL8, FmtR8Snorm: return {channel == 0, 2'(channel)};
      FmtA8: return channel == 3 ? 3'b100 : '0;
      FmtLa8: return channel == 3 ? 3'b101 : {channel == 0, 2'(channel)};
      default: return {1'b1, 2'(channel)};
    endcase
  endfunction

  // The most negative code is -1, like the one after it.
  function automatic logic [31:0] snorm(logic [15:0] code, logic narrow);
    logic [15:0] absolute = code[15] ? -code : code;
    logic [14:0] magnitude = absolute[15] ? '1 : absolute[14:0];
    logic [23:0] repeated = narrow ? 24'({4{magnitude[14:8]}} >> 4) : {magnitude, magnitude[14:6]};
    return 32'(unorm_to_snorm(code[15], repeated));
  endfunction

  function automatic logic [23:0] packed_unorm(int channel);
    logic [4:0] five = decoded_i == FmtRgb565 && channel == 2 ? word_i[4:0] : 5'(word_i >> (11 - 5 * (channel % 3)));
    logic [9:0] ten = 10'(word_i >> (10 * channel));
    logic [3:0] four = word_i[12-4*channel+:4];
    case (decoded_i)
      FmtRgba4: return {6{four}};
      FmtRgb10a2: return channel == 3 ? {12{ten[1:0]}} : {ten, ten, ten[9:6]};
      FmtDepth24: return channel == 0 ? word_i[23:0] : '0;
      default: begin
        if (channel == 3) return {24{decoded_i == FmtRgb5a1 && word_i[0]}};
        return decoded_i == FmtRgb565 && channel == 1 ? {4{word_i[10:5]}} : 24'({5{five}} >> 1);
      end
    endcase
  endfunction

  // Every smaller float is a normal binary32. Only a denormal needs shifting, and a shared exponent
  // is treated as one.
  function automatic float_t small_float(int channel, logic [15:0] sixteen);
    logic [15:0] half = sixteen;
    logic [7:0] scale = 8'd102;
    logic [3:0] length;
    if (decoded_i == FmtR11g11b10f)
      half = channel == 3 ? '0 : channel == 2 ? {1'b0, word_i[31:22], 5'b0} : {1'b0, 11'(word_i >> (11 * channel)), 4'b0};
    if (decoded_i == FmtRgb9e5) begin
      half = channel == 3 ? '0 : {7'b0, 9'(word_i >> (9 * channel))};
      scale += 8'(word_i[31:27]);
    end
    if (half[14:10] == '1) return {half[15], 8'hff, half[9:0], 13'b0};
    if (half[14:10] != '0) return {half[15], 8'(half[14:10]) + 8'd112, half[9:0], 13'b0};
    length = 4'(bit_length(32'(half[9:0])));
    return {half[15], length == '0 ? 8'b0 : scale + 8'(length), 10'(half[9:0] << (4'd11 - length)), 13'b0};
  endfunction

  function automatic logic [31:0] unpack(int channel);
    logic [2:0] place = Features.packed_formats ? byte_of(channel) : {1'b1, 2'(channel)};
    logic [7:0] eight = place[2] ? word_i[{place[1:0], 3'b0}+:8] : '0;
    logic one = decoded_i inside {FmtR16, FmtR16Snorm, FmtDepth16, FmtR16f};
    logic present = channel == 0 || (channel == 1 && !one) || is_wide(decoded_i);
    logic [15:0] sixteen = present ? word_i[16*(channel%2)+:16] : '0;

    if (!has_decoded_formats(Features) || decoded_i <= FmtLa8) begin
      if (Features.srgb && srgb_i && channel < 3) return 32'({2{SrgbTable[eight]}}) >> 8;
      return {8'b0, {3{eight}}};
    end
    if (has_floats(Features) && number_of(decoded_i) == Float) begin
      if (decoded_i inside {FmtDepth32f, FmtR32f}) return channel == 0 ? word_i : '0;
      return small_float(channel, sixteen);
    end
    if (number_of(decoded_i) == Snorm)
      return snorm(is_16_bit(decoded_i) ? sixteen : {eight, 8'b0}, !is_16_bit(decoded_i));
    if (is_16_bit(decoded_i) || !Features.packed_formats) return {8'b0, sixteen, sixteen[15:8]};
    return 32'(packed_unorm(channel));
  endfunction

  always_ff @(posedge clk_i)
    if (enable_i) for (int channel = 0; channel < 4; channel++) channels_o[channel] <= unpack(channel);

endmodule
