// Runs a compute shader on the first Vulkan device that is a CPU, such as Mesa's lavapipe.
// Usage: dispatch MODULE ENTRY_POINT WORKGROUPS PUSH_CONSTANT RESULT_WORDS INPUT_WORD...
// The input is the buffer at binding 0. The words of the buffer at binding 1 are printed afterwards, one on a line.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { BUFFERS = 2, BUFFER_BYTES = 1 << 16, MAX_MODULE_WORDS = 1 << 18, MAX_DEVICES = 16, FIRST_INPUT = 6 };

#define REQUIRE(condition)                              \
  do {                                                  \
    if (!(condition)) {                                 \
      fprintf(stderr, "error: not %s\n", #condition);   \
      exit(2);                                          \
    }                                                   \
  } while (0)
#define TRY(call) REQUIRE((call) == VK_SUCCESS)

static VkPhysicalDevice find_cpu(void) {
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance;
  TRY(vkCreateInstance(&info, NULL, &instance));
  uint32_t count = MAX_DEVICES;
  VkPhysicalDevice devices[MAX_DEVICES];
  TRY(vkEnumeratePhysicalDevices(instance, &count, devices));
  for (uint32_t index = 0;; ++index) {
    REQUIRE(index < count);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[index], &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return devices[index];
  }
}

// A CPU has one kind of memory, which the host can read and write.
static uint32_t* bind_buffer(VkDevice device, VkDescriptorSet set, uint32_t binding) {
  VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = BUFFER_BYTES,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
  TRY(vkCreateBuffer(device, &info, NULL, &buffer.buffer));
  VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = BUFFER_BYTES};
  VkDeviceMemory memory;
  TRY(vkAllocateMemory(device, &allocation, NULL, &memory));
  TRY(vkBindBufferMemory(device, buffer.buffer, memory, 0));
  VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set, .dstBinding = binding,
                                .descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                .pBufferInfo = &buffer};
  vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
  void* words;
  TRY(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &words));
  return memset(words, 0, BUFFER_BYTES);
}

static VkDescriptorSet make_set(VkDevice device, VkDescriptorSetLayout* layout) {
  VkDescriptorSetLayoutBinding bindings[BUFFERS];
  for (uint32_t binding = 0; binding < BUFFERS; ++binding) {
    bindings[binding] =
        (VkDescriptorSetLayoutBinding){binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = BUFFERS, .pBindings = bindings};
  TRY(vkCreateDescriptorSetLayout(device, &info, NULL, layout));
  VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BUFFERS};
  VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1,
                                     .pPoolSizes = &size};
  VkDescriptorSetAllocateInfo allocation = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1,
                                            .pSetLayouts = layout};
  TRY(vkCreateDescriptorPool(device, &pool, NULL, &allocation.descriptorPool));
  VkDescriptorSet set;
  TRY(vkAllocateDescriptorSets(device, &allocation, &set));
  return set;
}

static VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout, const char* path, const char* entry_point) {
  static uint32_t code[MAX_MODULE_WORDS];
  FILE* file = fopen(path, "rb");
  REQUIRE(file != NULL);
  VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = fread(code, 1, sizeof code, file), .pCode = code};
  fclose(file);
  VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = layout,
                                      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = entry_point}};
  TRY(vkCreateShaderModule(device, &module, NULL, &info.stage.module));
  VkPipeline pipeline;
  TRY(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  return pipeline;
}

static VkCommandBuffer begin_commands(VkDevice device) {
  VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  TRY(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
  VkCommandBuffer commands;
  TRY(vkAllocateCommandBuffers(device, &allocation, &commands));
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  TRY(vkBeginCommandBuffer(commands, &begin));
  return commands;
}

int main(int count, char** arguments) {
  REQUIRE(count >= FIRST_INPUT);
  float priority = 1;
  VkDeviceQueueCreateInfo queue_info = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                        .pQueuePriorities = &priority};
  VkPhysicalDevice cpu = find_cpu();
  VkPhysicalDeviceFeatures features;
  vkGetPhysicalDeviceFeatures(cpu, &features);
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue_info, .pEnabledFeatures = &features};
  VkDevice device;
  TRY(vkCreateDevice(cpu, &info, NULL, &device));

  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set = make_set(device, &set_layout);
  uint32_t* input = bind_buffer(device, set, 0);
  uint32_t* results = bind_buffer(device, set, 1);
  for (int index = FIRST_INPUT; index < count; ++index) input[index - FIRST_INPUT] = strtoul(arguments[index], NULL, 10);

  uint32_t constant = strtoul(arguments[4], NULL, 10);
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constant};
  VkPipelineLayoutCreateInfo layout_info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                            .pSetLayouts = &set_layout, .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range};
  VkPipelineLayout layout;
  TRY(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));

  VkCommandBuffer commands = begin_commands(device);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, make_pipeline(device, layout, arguments[1], arguments[2]));
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constant, &constant);
  vkCmdDispatch(commands, strtoul(arguments[3], NULL, 10), 1, 1);
  TRY(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  TRY(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  TRY(vkQueueWaitIdle(queue));

  for (int index = 0; index < atoi(arguments[5]); ++index) printf("%u\n", results[index]);
  return 0;
}
