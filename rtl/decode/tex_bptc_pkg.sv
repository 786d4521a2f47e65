// What the parts of the BC6H and BC7 decoder share. Both formats go through four interpolators a
// texel, each a byte wide: a channel of BC7 takes one lane, and a channel of BC6H two.
package tex_bptc_pkg;

  localparam int Lanes = 4;
  localparam int MaxSubsets = 3;

  // A weight in 64ths, less 32, as three digits in base 4, each in two's complement. The two low
  // lie in [-2, 1] and the high one in [-2, 2], so each multiplies by a shift and an inversion.
  typedef logic [6:0] weight_t;

  // Adding 2 to a digit carries where it is to be negative, and the XOR takes the 2 back.
  function automatic weight_t encode_weight(int weight);
    return weight_t'((weight - 32 + 'b1010) ^ 'b1010);
  endfunction

  typedef struct packed {logic negative, two, zero;} digit_t;

  function automatic digit_t digit_of(weight_t weight, int n);
    return {weight[n==2?6 : 2*n+1], !weight[2*n], weight[2*n+:2] == 0};
  endfunction

  typedef struct packed {
    logic [1:0][3:0]  anchors;  // other than texel 0; 0 where there are fewer
    logic [15:0][1:0] subsets;
  } partition_t;

  // Each is a partition_t.
  localparam logic [39:0] TwoSubsets[64] = '{
      40'h0f_50505050, 40'h0f_40404040, 40'h0f_54545454, 40'h0f_54505040,
      40'h0f_50404000, 40'h0f_55545450, 40'h0f_55545040, 40'h0f_54504000,
      40'h0f_50400000, 40'h0f_55555450, 40'h0f_55544000, 40'h0f_54400000,
      40'h0f_55555440, 40'h0f_55550000, 40'h0f_55555500, 40'h0f_55000000,
      40'h0f_55150100, 40'h02_00004054, 40'h08_15010000, 40'h02_00405054,
      40'h02_00004050, 40'h08_15050100, 40'h08_05010000, 40'h0f_40505054,
      40'h02_00404050, 40'h08_05010100, 40'h02_14141414, 40'h02_05141450,
      40'h08_01155440, 40'h08_00555500, 40'h02_15014054, 40'h02_05414150,
      40'h0f_44444444, 40'h0f_55005500, 40'h06_11441144, 40'h08_05055050,
      40'h02_05500550, 40'h08_11114444, 40'h0f_41144114, 40'h0f_44111144,
      40'h02_15055054, 40'h08_01055040, 40'h02_05041050, 40'h02_05455150,
      40'h02_14414114, 40'h0f_50050550, 40'h0f_41411414, 40'h06_00141400,
      40'h06_00041504, 40'h02_00105410, 40'h06_10541000, 40'h08_04150400,
      40'h0f_50410514, 40'h0f_41051450, 40'h02_05415014, 40'h02_14054150,
      40'h0f_41050514, 40'h0f_41505014, 40'h0f_40011554, 40'h0f_54150140,
      40'h0f_50505500, 40'h02_00555050, 40'h02_15151010, 40'h0f_54540404
  };

  localparam logic [39:0] ThreeSubsets[64] = '{
      40'hf3_aa685050, 40'h83_6a5a5040, 40'h8f_5a5a4200, 40'h3f_5450a0a8,
      40'hf8_a5a50000, 40'hf3_a0a05050, 40'h3f_5555a0a0, 40'h8f_5a5a5050,
      40'hf8_aa550000, 40'hf8_aa555500, 40'hf6_aaaa5500, 40'hf6_90909090,
      40'hf6_94949494, 40'hf5_a4a4a4a4, 40'hf3_a9a59450, 40'h83_2a0a4250,
      40'hf3_a5945040, 40'h83_0a425054, 40'hf8_a5a5a500, 40'h3f_55a0a0a0,
      40'hf3_a8a85454, 40'h83_6a6a4040, 40'hf6_a4a45000, 40'h8a_1a1a0500,
      40'h35_0050a4a4, 40'hf8_aaa59090, 40'h68_14696914, 40'ha6_69691400,
      40'hf8_a08585a0, 40'hf5_aa821414, 40'haf_50a4a450, 40'h8f_6a5a0200,
      40'hf8_a9a58000, 40'h3f_5090a0a8, 40'hf3_a8a09050, 40'ha5_24242424,
      40'ha6_00aa5500, 40'h8a_24924924, 40'h98_24499224, 40'haf_50a50a50,
      40'h6f_500aa550, 40'hf3_aaaa4444, 40'h8f_66660000, 40'hf5_a5a0a5a0,
      40'h3f_50a050a0, 40'h6f_69286928, 40'h6f_44aaaa44, 40'h8f_66666600,
      40'hf3_aa444444, 40'h3f_54a854a8, 40'hf5_95809580, 40'hf5_96969600,
      40'hf5_a85454a8, 40'hf8_80959580, 40'hf5_aa141414, 40'hfa_96960000,
      40'hf5_aaaa1414, 40'hfa_a05050a0, 40'hf8_a0a5a5a0, 40'hfd_96000000,
      40'h3f_40804080, 40'hfc_a9a8a9a8, 40'hf3_aaaaaa44, 40'h83_2a4a5254
  };

  // The number of subsets, and the widths of a BC7 block's fields in the order in which they are
  // stored.
  typedef struct packed {
    logic [3:0] subset_count;
    logic [3:0] partition_bits, rotation_bits, selector_bits;
    logic [3:0] color_bits, alpha_bits;  // of each endpoint
    logic [3:0] p_bits;                  // in all: one an endpoint, one a subset, or none
    logic [3:0] last_index_bits;         // modes 4 and 5 have 2-bit indices before these
  } bc7_mode_t;

  // A digit a field, from mode 7 down.
  localparam bc7_mode_t [7:0] Bc7Modes = {
    32'h2_600_55_4_2, 32'h1_000_77_2_4, 32'h1_020_78_0_2, 32'h1_021_56_0_3,
    32'h2_600_70_4_2, 32'h3_600_50_0_2, 32'h2_600_60_2_3, 32'h3_400_40_6_3
  };

  // The lowest set bit of the first byte. A byte of 0 is the reserved mode, which comes out as 7.
  function automatic logic [2:0] bc7_mode(logic [6:0] first_bits);
    logic [2:0] mode = 3'd7;
    for (int m = 6; m >= 0; m--) if (first_bits[m]) mode = 3'(m);
    return mode;
  endfunction

  // The lane that holds what the block calls alpha: rotation swaps it with a colour channel.
  function automatic logic [1:0] bc7_alpha_lane(logic [7:0] first_byte);
    if (first_byte[4:0] == 5'b10000) return first_byte[6:5] - 2'd1;
    if (first_byte[5:0] == 6'b100000) return first_byte[7:6] - 2'd1;
    return 2'd3;
  endfunction

endpackage
